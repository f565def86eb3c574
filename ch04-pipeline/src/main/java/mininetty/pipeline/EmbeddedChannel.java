package mininetty.pipeline;

import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import mininetty.channel.AbstractChannel;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelOutboundBuffer;
import mininetty.channel.ChannelPromise;
import org.jspecify.annotations.Nullable;

/**
 * A channel without a socket or a thread, to test handlers on. What leaves either end of its pipeline is kept for the
 * test to read, and so is an exception that no handler takes. One thread only.
 */
public class EmbeddedChannel extends AbstractChannel {
    private final EmbeddedEventLoop loop = new EmbeddedEventLoop(new AtomicLong());
    private final Queue<Object> inboundMessages = new ArrayDeque<>();
    private final Queue<Object> outboundMessages = new ArrayDeque<>();
    private @Nullable Throwable unhandled;
    private boolean connected;
    private boolean open = true;

    /** How many calls of {@link #runAsLoop} are under way. */
    private int depth;

    /** Makes a channel that is registered and active, with these handlers. */
    public EmbeddedChannel(ChannelHandler... handlers) {
        this(true, false, handlers);
    }

    /**
     * With {@code register} false, the channel waits for {@link #register()}.
     *
     * @param hasDisconnect must be false: all our channels are like TCP, where a disconnect is a close
     */
    public EmbeddedChannel(boolean register, boolean hasDisconnect, ChannelHandler... handlers) {
        super(null, KeepingPipeline::new);
        if (hasDisconnect) {
            throw new IllegalArgumentException("there are no channels that can disconnect and stay open");
        }
        pipeline().addLast(handlers);
        if (register) {
            register();
        }
    }

    private static final class KeepingPipeline extends DefaultChannelPipeline {
        KeepingPipeline(Channel channel) {
            super(channel);
        }

        @Override
        protected void onUnhandledInboundMessage(Object message) {
            ((EmbeddedChannel) channel()).inboundMessages.add(message);
        }

        @Override
        protected void onUnhandledInboundException(Throwable cause) {
            ((EmbeddedChannel) channel()).keep(cause);
        }
    }

    public final void register() {
        runAsLoop(() -> loop.register(this).syncUninterruptibly());
    }

    /** Fires the messages as one pass of reads. Returns whether {@link #readInbound} has something. */
    public boolean writeInbound(Object... messages) {
        ensureOpen();
        runAsLoop(() -> {
            for (Object message : messages) {
                pipeline().fireChannelRead(message);
            }
            pipeline().fireChannelReadComplete();
        });
        checkException();
        return !inboundMessages.isEmpty();
    }

    /** Writes and flushes the messages. Returns whether {@link #readOutbound} has something. */
    public boolean writeOutbound(Object... messages) {
        ensureOpen();
        runAsLoop(() -> {
            for (Object message : messages) {
                write(message, newPromise().addListener(written -> keep(written.cause())));
            }
            flush();
        });
        checkException();
        return !outboundMessages.isEmpty();
    }

    /** Removes the oldest message that reached the tail, or returns null. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As in Netty: the test knows the type.
    public <T> @Nullable T readInbound() {
        return (T) inboundMessages.poll();
    }

    /** Removes the oldest message that was flushed past the head, or returns null. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As in Netty: the test knows the type.
    public <T> @Nullable T readOutbound() {
        return (T) outboundMessages.poll();
    }

    public Queue<Object> inboundMessages() {
        return inboundMessages;
    }

    public Queue<Object> outboundMessages() {
        return outboundMessages;
    }

    /** Closes the channel. Returns whether a message is left to read, in either direction. */
    public boolean finish() {
        close();
        checkException();
        return !inboundMessages.isEmpty() || !outboundMessages.isEmpty();
    }

    /** Closes the channel, and also runs the closing events. */
    @Override
    public ChannelFuture close(ChannelPromise promise) {
        runAsLoop(() -> super.close(promise));
        return promise;
    }

    /** Runs the loop's tasks, and the timers that are due. */
    public final void runPendingTasks() {
        runAsLoop(() -> {});
    }

    /** Like {@link #runPendingTasks}. Returns the nanoseconds to the next timer, or -1 if there is none. */
    public long runScheduledPendingTasks() {
        runPendingTasks();
        return loop.nextTimerDelay();
    }

    /** Moves the clock, which otherwise stands still. It runs no timer. */
    public void advanceTimeBy(long duration, TimeUnit unit) {
        loop.advanceClock(unit.toNanos(duration));
    }

    /** Throws the exception that no handler took, if there is one, and forgets it. */
    public void checkException() {
        Throwable cause = unhandled;
        unhandled = null;
        if (cause != null) {
            newFailedFuture(cause).syncUninterruptibly();
        }
    }

    private void keep(@Nullable Throwable cause) {
        if (unhandled == null) {
            unhandled = cause;
        } else if (cause != null && cause != unhandled) {
            unhandled.addSuppressed(cause);
        }
    }

    /** Runs the work and then the loop's tasks. Like a real loop, it never starts a task in the middle of a handler. */
    private void runAsLoop(Runnable work) {
        depth++;
        try {
            work.run();
            if (depth == 1) {
                loop.runTasks();
            }
        } finally {
            depth--;
        }
    }

    private void ensureOpen() {
        if (!open) {
            keep(new ClosedChannelException());
            checkException();
        }
    }

    @Override
    protected void doRegister() {
        connected = true;
    }

    @Override
    protected void doBind(SocketAddress local) {}

    @Override
    protected void doConnect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
        promise.trySuccess();
    }

    @Override
    protected void doBeginRead() {}

    @Override
    protected boolean canWrite(Object message) {
        return true;
    }

    @Override
    protected void doWrite(ChannelOutboundBuffer outbound) {
        outbound.drainTo(outboundMessages::add);
    }

    @Override
    protected void doClose() {
        open = false;
    }

    @Override
    protected void doDeregister() {}

    @Override
    protected void invokeLater(Runnable task) {
        loop.execute(task);
    }

    @Override
    protected void autoReadChanged(boolean on) {
        if (on) {
            read();
        }
    }

    @Override
    protected @Nullable NetworkChannel socketForOptions() {
        return null;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isActive() {
        return open && connected;
    }

    @Override
    public @Nullable SocketAddress localAddress() {
        return null;
    }

    @Override
    public @Nullable SocketAddress remoteAddress() {
        return null;
    }
}
