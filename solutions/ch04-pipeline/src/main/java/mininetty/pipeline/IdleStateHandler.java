package mininetty.pipeline;

import java.util.concurrent.TimeUnit;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.loop.Future;
import org.jspecify.annotations.Nullable;

/**
 * Fires an {@link IdleStateEvent} for each period in which the channel was idle. What to do about it is up to a later
 * handler. Its state belongs to its executor.
 */
public class IdleStateHandler extends ChannelDuplexHandler {
    private final Watch reader;
    private final Watch writer;
    private final Watch either;

    /** A period of 0 turns that kind of event off. */
    public IdleStateHandler(int readerIdleSeconds, int writerIdleSeconds, int allIdleSeconds) {
        this(readerIdleSeconds, writerIdleSeconds, allIdleSeconds, TimeUnit.SECONDS);
    }

    public IdleStateHandler(long readerIdle, long writerIdle, long allIdle, TimeUnit unit) {
        reader = new Watch(IdleState.READER_IDLE, unit.toNanos(readerIdle));
        writer = new Watch(IdleState.WRITER_IDLE, unit.toNanos(writerIdle));
        either = new Watch(IdleState.ALL_IDLE, unit.toNanos(allIdle));
    }

    /** Watches for one kind of idleness. Activity only notes the time, which is far cheaper than resetting a timer. */
    private final class Watch {
        private final IdleState state;
        private final long periodNanos;

        /** A {@code ctx.executor().nanoTime()}. */
        private long lastActivity;

        /** Whether there has been activity since the last event. */
        private boolean first;

        private @Nullable Future<?> timer;

        Watch(IdleState state, long periodNanos) {
            this.state = state;
            this.periodNanos = periodNanos;
        }

        /**
         * Runs when the {@code timer} goes off. If a whole period has passed since {@code lastActivity}, checks again
         * in another period and fires the event ({@link #fireIdle}), which uses up {@code first}. If not, checks again
         * when one will have.
         *
         * <p>Whoever gets the event may remove this handler, and no timer must be left after that.
         */
        private void check(ChannelHandlerContext ctx) {
            // STEP 4.12: Idle for a whole period, or only since the last activity?
            long left = periodNanos - (ctx.executor().nanoTime() - lastActivity);
            checkIn(ctx, left > 0 ? left : periodNanos);
            if (left <= 0) {
                IdleStateEvent event = new IdleStateEvent(state, first);
                first = false;
                fireIdle(ctx, event);
            }
        }

        /** Sets the {@code timer} to {@link #check} after a delay, on the handler's executor. */
        private void checkIn(ChannelHandlerContext ctx, long nanos) {
            // STEP 4.12: Set the timer.
            timer = ctx.executor().schedule(() -> check(ctx), nanos, TimeUnit.NANOSECONDS);
        }

        /** Cancels the {@code timer} and forgets it, if there is one. It would keep the channel in memory. */
        void stop() {
            // STEP 4.12: Stop the timer.
            if (timer != null) {
                timer.cancel(false);
                timer = null;
            }
        }

        void start(ChannelHandlerContext ctx) {
            if (periodNanos > 0 && timer == null) {
                noteActivity(ctx);
                checkIn(ctx, periodNanos);
            }
        }

        void noteActivity(ChannelHandlerContext ctx) {
            if (periodNanos > 0) {
                lastActivity = ctx.executor().nanoTime();
                first = true;
            }
        }
    }

    /** Fires the event. Override this to act on it here instead. */
    protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) throws Exception {
        ctx.fireUserEventTriggered(event);
    }

    private void fireIdle(ChannelHandlerContext ctx, IdleStateEvent event) {
        try {
            if (ctx.channel().isOpen()) {
                channelIdle(ctx, event);
            }
        } catch (Throwable t) {
            ctx.fireExceptionCaught(t);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        reader.noteActivity(ctx);
        either.noteActivity(ctx);
        ctx.fireChannelRead(message);
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        if (writer.periodNanos > 0 || either.periodNanos > 0) {
            promise.addListener(written -> noteWrite(ctx));
        }
        ctx.write(message, promise);
    }

    private void noteWrite(ChannelHandlerContext ctx) {
        // The promise may be another executor's.
        if (ctx.executor().inEventLoop()) {
            writer.noteActivity(ctx);
            either.noteActivity(ctx);
        } else if (!ctx.executor().isShuttingDown()) {
            ctx.executor().execute(() -> noteWrite(ctx));
        }
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        startIfActive(ctx);
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        startIfActive(ctx);
        ctx.fireChannelActive();
    }

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {
        startIfActive(ctx);
        ctx.fireChannelRegistered();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        stop();
        ctx.fireChannelInactive();
    }

    /** The timers are on the loop that the channel is leaving. */
    @Override
    public void channelUnregistered(ChannelHandlerContext ctx) {
        stop();
        ctx.fireChannelUnregistered();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
        stop();
    }

    private void stop() {
        reader.stop();
        writer.stop();
        either.stop();
    }

    private void startIfActive(ChannelHandlerContext ctx) {
        if (ctx.channel().isActive()) {
            reader.start(ctx);
            writer.start(ctx);
            either.start(ctx);
        }
    }
}
