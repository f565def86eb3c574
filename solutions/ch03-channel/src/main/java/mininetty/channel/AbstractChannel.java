package mininetty.channel;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.util.concurrent.Executor;
import java.util.function.Function;
import mininetty.loop.Log;
import org.jspecify.annotations.Nullable;

/**
 * The life of a channel, whatever carries its bytes: which promise completes and which event fires when. A subclass
 * supplies the {@code do...} methods. Apart from the volatile fields, the state belongs to the channel's loop.
 */
public abstract class AbstractChannel extends DefaultAttributeMap {
    private final @Nullable Channel parent;
    private final ChannelConfig config = new ChannelConfig(this);
    private final PendingBytes pendingBytes = new PendingBytes(this);
    private final ChannelOutboundBuffer outbound = new ChannelOutboundBuffer(pendingBytes);
    private final ChannelWriter writer = new ChannelWriter(this, outbound);
    private final ChannelExecutor executor = new ChannelExecutor();
    private final ChannelPromise closeFuture = new DefaultChannelPromise(this);
    private final DefaultUnsafe unsafe = new DefaultUnsafe();
    private final ChannelPipeline pipeline;

    private volatile boolean registered;
    private boolean activeFired;
    private boolean deregistering;
    private boolean closing;

    protected AbstractChannel(@Nullable Channel parent, Function<Channel, ChannelPipeline> newPipeline) {
        this.parent = parent;
        closeFuture.setUncancellable();
        pipeline = newPipeline.apply(this);
    }

    protected void doRegister() throws IOException {}

    protected void doBind(SocketAddress local) throws IOException {}

    /** Starts to connect, and completes the promise sooner or later. */
    protected void doConnect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
        promise.tryFailure(new UnsupportedOperationException(this + " cannot connect"));
    }

    protected void doBeginRead() {}

    /** Tells whether {@link #doWrite} can send such a message. */
    protected boolean canWrite(Object message) {
        return false;
    }

    /** Sends flushed messages, and arranges another {@link #flush0()} for those that have to wait. */
    protected void doWrite(ChannelOutboundBuffer outbound) throws IOException {}

    protected abstract void doClose() throws IOException;

    protected void doDeregister() {}

    /** Runs the task on the loop after the current call, once the transport has caught up with all done so far. */
    protected abstract void invokeLater(Runnable task);

    /** Runs on the thread that has changed {@link ChannelOption#AUTO_READ}, if the channel has a loop. */
    protected void autoReadChanged(boolean on) {}

    /** Returns the socket that takes the options that are not ours, or null if there is none. */
    protected @Nullable NetworkChannel socketForOptions() {
        return null;
    }

    private final class DefaultUnsafe implements Unsafe {
        @Override
        public void register(EventLoop loop, ChannelPromise promise) {
            if (!executor.moveTo(loop, () -> register0(promise), cause -> failRegistration(promise, cause))) {
                promise.tryFailure(new IllegalStateException("already registered with an event loop"));
            }
        }

        /**
         * Calls {@link #doRegister} ({@link #failRegistration} if it throws anything) and sets {@code registered}.
         * Then, in this order: {@link ChannelPipeline#invokePendingHandlerAdded}, the promise,
         * {@code channelRegistered}, and for a channel that {@link #isActive()} already,
         * {@link #fireChannelActiveOnce}.
         */
        private void register0(ChannelPromise promise) {
            // STEP 3.2: Register, and tell everyone in the right order.
            try {
                doRegister();
            } catch (Throwable t) {
                failRegistration(promise, t);
                return;
            }
            registered = true;
            pipeline.invokePendingHandlerAdded();
            promise.trySuccess();
            pipeline.fireChannelRegistered();
            if (isActive()) {
                fireChannelActiveOnce();
            }
        }

        /**
         * Calls {@link #doBind}, if {@link #canStart} agrees. What it throws fails the promise. Otherwise the promise
         * succeeds, and a channel that is now active fires {@code channelActive} through {@link #invokeLater}.
         */
        @Override
        public void bind(SocketAddress local, ChannelPromise promise) {
            // STEP 3.3: Bind, and report back.
            if (!canStart(promise)) {
                return;
            }
            try {
                doBind(local);
            } catch (Throwable t) {
                promise.tryFailure(t);
                return;
            }
            if (isActive()) {
                // Later, since a handler may be binding from inside channelRegistered.
                invokeLater(AbstractChannel.this::fireChannelActiveOnce);
            }
            promise.trySuccess();
        }

        /**
         * Sets {@code deregistering} and calls {@link #doDeregister}. The selector lets go only at its next select, so
         * {@link #fireDeregistered} and then the promise's success come through {@link #invokeLater}.
         *
         * <p>If the channel is not {@code registered}, or is deregistering already, nothing changes, but the promise
         * still completes after the next select.
         */
        @Override
        public void deregister(ChannelPromise promise) {
            // STEP 3.14: Leave the loop, and keep the socket.
            if (registered && !deregistering) {
                deregistering = true;
                doDeregister();
                invokeLater(this::fireDeregistered);
            }
            invokeLater(promise::trySuccess);
        }

        /**
         * Clears {@code deregistering} and {@code registered}, frees the channel for another loop
         * ({@link ChannelExecutor#release}) and fires {@code channelUnregistered}. If the channel is {@code closing}, that is left
         * to the close.
         */
        private void fireDeregistered() {
            // STEP 3.14: Be free before telling anyone, since a handler may register again at once.
            if (!closing) {
                deregistering = false;
                registered = false;
                executor.release();
                pipeline.fireChannelUnregistered();
            }
        }

        @Override
        public void connect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
            if (canStart(promise)) {
                doConnect(remote, local, promise);
            }
        }

        @Override
        public void beginRead() {
            doBeginRead();
        }

        @Override
        public void write(Object message, ChannelPromise promise) {
            writer.write(message, promise);
        }

        @Override
        public void flush() {
            writer.flush();
        }

        @Override
        public void close(ChannelPromise promise) {
            if (promise.setUncancellable()) {
                closeFuture.addListener(closed -> promise.trySuccess());
                closeNow(null);
            }
        }

        @Override
        public void closeForcibly() {
            try {
                doClose();
            } catch (IOException e) {
                Log.warn(AbstractChannel.class, "Could not close " + AbstractChannel.this, e);
            }
        }

        @Override
        public void closeFromAnyThread() {
            executor.executeEvenIfShutDown(() -> closeNow(null));
        }

        @Override
        public boolean inEventLoop() {
            return executor.inEventLoop();
        }

        @Override
        public Executor executor() {
            return executor;
        }

        @Override
        public PendingBytes pendingBytes() {
            return pendingBytes;
        }
    }

    /** Goes on sending the writes that have been flushed. */
    protected final void flush0() {
        writer.flush0();
    }

    /**
     * Closes the socket ({@code unsafe.closeForcibly()}) and then {@code outbound}, which fails the waiting writes
     * with {@code cause}. {@link #fireClosedEvents} follows through {@link #invokeLater}. Only the first call does
     * anything ({@code closing}), even if a listener of a failed write closes again.
     */
    protected final void closeNow(@Nullable Throwable cause) {
        // STEP 3.11: Close now, notify later. [until then: unsafe.closeForcibly(); closeFuture.trySuccess();]
        if (closing) {
            return;
        }
        closing = true;
        unsafe.closeForcibly();
        outbound.close(cause);
        // Later, so that no handler sees channelInactive in the middle of its own call to close().
        invokeLater(this::fireClosedEvents);
    }

    /**
     * Completes {@code closeFuture}. Then fires {@code channelInactive} if {@code channelActive} was ever fired, stops
     * being {@code registered} and fires {@code channelUnregistered} if it was, and last of all calls
     * {@link ChannelPipeline#removeHandlersAfterClose}.
     */
    private void fireClosedEvents() {
        // STEP 3.11: Undo each opening event, last one first.
        closeFuture.trySuccess();
        if (activeFired) {
            pipeline.fireChannelInactive();
        }
        if (registered) {
            registered = false;
            pipeline.fireChannelUnregistered();
        }
        pipeline.removeHandlersAfterClose();
    }

    /** Fires {@code channelActive}, unless that has been done: a channel may register many times. */
    protected void fireChannelActiveOnce() {
        if (!activeFired) {
            activeFired = true;
            pipeline.fireChannelActive();
        }
    }

    /** Closes the channel, since no loop ever will, and fails the promise. */
    private void failRegistration(ChannelPromise promise, Throwable cause) {
        closeNow(null);
        promise.tryFailure(cause);
    }

    /** Tells whether a bind or connect should go ahead. If not, its promise is done by the time this returns. */
    private boolean canStart(ChannelPromise promise) {
        if (!isOpen()) {
            promise.tryFailure(new ClosedChannelException());
        } else if (!registered) {
            promise.tryFailure(new IllegalStateException("register the channel with an event loop first"));
        }
        return !promise.isDone();
    }

    protected final ChannelOutboundBuffer outbound() {
        return outbound;
    }

    /** Returns the channel's loop, or null if it has never had one. */
    protected final @Nullable EventLoop eventLoopOrNull() {
        return executor.loop();
    }

    @Override
    public EventLoop eventLoop() {
        EventLoop loop = executor.loop();
        if (loop == null) {
            throw new IllegalStateException("the channel is not registered with an event loop");
        }
        return loop;
    }

    @Override
    public @Nullable Channel parent() {
        return parent;
    }

    @Override
    public ChannelConfig config() {
        return config;
    }

    @Override
    public ChannelPipeline pipeline() {
        return pipeline;
    }

    @Override
    public Unsafe unsafe() {
        return unsafe;
    }

    @Override
    public boolean isRegistered() {
        return registered;
    }

    @Override
    public boolean isWritable() {
        return pendingBytes.isWritable() && isOpen();
    }

    @Override
    public ChannelFuture closeFuture() {
        return closeFuture;
    }

    @Override
    public ChannelPromise newPromise() {
        return new DefaultChannelPromise(this);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(local " + localAddress() + ", remote " + remoteAddress() + ")";
    }
}
