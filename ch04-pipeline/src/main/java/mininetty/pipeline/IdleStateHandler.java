package mininetty.pipeline;

import static mininetty.todo.Todo.todo;

import java.util.concurrent.TimeUnit;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.loop.Future;
import mininetty.loop.Tasks;
import org.jspecify.annotations.Nullable;

/**
 * Fires an {@link IdleStateEvent} for each period in which the channel was idle. What to do about it is up to a later
 * handler. Its state belongs to its executor.
 */
public class IdleStateHandler extends ChannelDuplexHandler {
    private final IdleTimer reader;
    private final IdleTimer writer;
    private final IdleTimer either;

    /** Whether a message has been read since the last channelReadComplete. */
    private boolean reading;

    /** A period of 0 turns that kind of event off. The shortest period is a millisecond. */
    public IdleStateHandler(int readerIdleSeconds, int writerIdleSeconds, int allIdleSeconds) {
        this(readerIdleSeconds, writerIdleSeconds, allIdleSeconds, TimeUnit.SECONDS);
    }

    public IdleStateHandler(long readerIdle, long writerIdle, long allIdle, TimeUnit unit) {
        reader = new IdleTimer(IdleState.READER_IDLE, unit.toNanos(readerIdle));
        writer = new IdleTimer(IdleState.WRITER_IDLE, unit.toNanos(writerIdle));
        either = new IdleTimer(IdleState.ALL_IDLE, unit.toNanos(allIdle));
    }

    /** Detects one kind of idleness. Activity only notes the time, which is far cheaper than resetting a timer. */
    private final class IdleTimer {
        private final IdleState state;
        private final long periodNanos;

        /** A {@code ctx.executor().nanoTime()}. */
        private long lastActivity;

        /** Whether there has been activity since the last event. */
        private boolean first;

        private @Nullable Future<?> timer;

        IdleTimer(IdleState state, long periodNanos) {
            this.state = state;
            this.periodNanos = periodNanos > 0 ? Math.max(periodNanos, TimeUnit.MILLISECONDS.toNanos(1)) : 0;
        }

        /**
         * Runs when the {@code timer} goes off. If a whole period has passed since {@code lastActivity}, checks again
         * in another period and fires the event ({@link #fireIdle}), which uses up {@code first}. If not, checks again
         * when one will have.
         *
         * <p>Whoever gets the event may remove this handler, and no timer must be left after that.
         */
        private void check(ChannelHandlerContext ctx) {
            // TODO 4.12: Idle for a whole period, or only since the last activity?
            throw todo("4.12");
        }

        /** Sets the {@code timer} to {@link #check} after a delay, on the handler's executor. */
        private void scheduleCheck(ChannelHandlerContext ctx, long nanos) {
            // TODO 4.12: Set the timer.
            throw todo("4.12");
        }

        /** Cancels the {@code timer} and forgets it, if there is one. It would keep the channel in memory. */
        void stop() {
            // TODO 4.12: Stop the timer.
            throw todo("4.12");
        }

        void start(ChannelHandlerContext ctx) {
            if (periodNanos > 0 && timer == null) {
                noteActivity(ctx);
                scheduleCheck(ctx, periodNanos);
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
        reading = true;
        ctx.fireChannelRead(message);
        noteRead(ctx);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
        ctx.fireChannelReadComplete();
        if (reading) {
            reading = false;
            noteRead(ctx);
        }
    }

    /** Comes after the later handlers have returned: while they work nothing is read, however much the peer sends. */
    private void noteRead(ChannelHandlerContext ctx) {
        reader.noteActivity(ctx);
        either.noteActivity(ctx);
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
        } else {
            Tasks.executeOrElse(ctx.executor(), () -> noteWrite(ctx), shutDown -> {});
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
