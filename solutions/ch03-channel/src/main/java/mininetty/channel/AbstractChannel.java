package mininetty.channel;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.nio.channels.NotYetConnectedException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import mininetty.loop.Log;
import org.jspecify.annotations.Nullable;

/**
 * The life of a channel, whatever carries its bytes: which promise completes and which event fires when. A subclass
 * supplies the {@code do...} methods. Apart from the volatile fields, the state belongs to the channel's loop.
 */
public abstract class AbstractChannel implements Channel {
    private final @Nullable Channel parent;
    private final ChannelConfig config = new ChannelConfig(this);
    private final PendingBytes pendingBytes = new PendingBytes(this);
    private final ChannelPromise closeFuture = new DefaultChannelPromise(this);
    private final DefaultUnsafe unsafe = new DefaultUnsafe();
    private final ChannelPipeline pipeline;
    private @Nullable ChannelOutboundBuffer outboundIfAny;
    private @Nullable Map<String, Attribute<?>> attributes;

    /** Stays set after deregistering, so that there is always one thread that owns the channel. */
    private volatile @Nullable EventLoop eventLoop;

    private volatile boolean registered;
    private boolean loopAssigned;
    private boolean activeFired;
    private boolean flushing;
    private boolean deregistering;
    private boolean closing;

    protected AbstractChannel(@Nullable Channel parent, Function<Channel, ChannelPipeline> newPipeline) {
        this.parent = parent;
        closeFuture.setUncancellable();
        pipeline = newPipeline.apply(this);
    }

    protected abstract void doRegister() throws IOException;

    protected abstract void doBind(SocketAddress local) throws IOException;

    /** Starts to connect, and completes the promise sooner or later. */
    protected abstract void doConnect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise);

    protected abstract void doBeginRead();

    /** Tells whether {@link #doWrite} can send such a message. */
    protected abstract boolean canWrite(Object message);

    /** Sends flushed messages, and arranges another {@link #flush0()} for those that have to wait. */
    protected abstract void doWrite(ChannelOutboundBuffer outbound) throws IOException;

    /** Sends now what {@link #doWrite} has put off by choice, because the channel may be about to close. */
    protected void sendPostponedFlush() {}

    protected abstract void doClose() throws IOException;

    protected abstract void doDeregister();

    /** Runs the task on the loop after the current call, once the transport has caught up with all done so far. */
    protected abstract void invokeLater(Runnable task);

    /** Runs on the thread that has changed {@link ChannelOption#AUTO_READ}, if the channel has a loop. */
    protected abstract void autoReadChanged(boolean on);

    /** Returns the socket that takes the options that are not ours, or null if there is none. */
    protected abstract @Nullable NetworkChannel socketForOptions();

    private final class DefaultUnsafe implements Unsafe {
        /**
         * Takes the loop ({@link #assignLoop}) and gets {@link #register0} to run on it. Any thread may call this.
         *
         * <p>If the channel has a loop already, the promise fails with {@link IllegalStateException}. If the loop
         * rejects the task, or cannot start its thread (an Error), that is a case for {@link #failRegistration}.
         */
        @Override
        public void register(EventLoop loop, ChannelPromise promise) {
            // STEP 3.2: Hop to the loop, unless this is the loop.
            if (!assignLoop(loop)) {
                promise.tryFailure(new IllegalStateException("already registered with an event loop"));
            } else if (loop.inEventLoop()) {
                register0(promise);
            } else {
                try {
                    loop.execute(() -> register0(promise));
                } catch (RejectedExecutionException | Error refused) {
                    failRegistration(promise, refused);
                }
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
         * Adds the message to {@link #outbound()}, unless the promise was cancelled; from here on it cannot be. The
         * promise fails with {@link ClosedChannelException} if {@link #outbound()} is closed, and with
         * {@link UnsupportedOperationException} unless the channel {@link #canWrite} such a message.
         */
        @Override
        public void write(Object message, ChannelPromise promise) {
            // STEP 3.7: Queue the message, or fail its promise.
            if (outbound().isClosed()) {
                promise.tryFailure(new ClosedChannelException());
            } else if (!canWrite(message)) {
                String type = message.getClass().getName();
                promise.tryFailure(new UnsupportedOperationException("cannot write a " + type + "; add an encoder"));
            } else if (promise.setUncancellable()) {
                outbound().addMessage(message, promise);
            }
        }

        /** Marks what is in {@link #outbound()} as flushed, and tries to send it ({@link #flush0}). */
        @Override
        public void flush() {
            // STEP 3.7: Release the writes, and send them.
            outbound().addFlush();
            flush0();
        }

        /**
         * Sets {@code deregistering} and calls {@link #doDeregister}. The selector lets go only at its next select, so
         * {@link #announceDeregistered} and then the promise's success come through {@link #invokeLater}.
         *
         * <p>If the channel is not {@code registered}, or is deregistering already, there is only the promise, just as
         * late. By then the channel may be with another loop, which is none of this call's business.
         */
        @Override
        public void deregister(ChannelPromise promise) {
            // STEP 3.14: Leave the loop, and keep the socket.
            if (registered && !deregistering) {
                deregistering = true;
                doDeregister();
                invokeLater(this::announceDeregistered);
            }
            invokeLater(promise::trySuccess);
        }

        /**
         * Clears {@code deregistering} and {@code registered}, frees the channel for another loop
         * ({@link #releaseLoop}) and fires {@code channelUnregistered}. If the channel is {@code closing}, that is left
         * to the close.
         */
        private void announceDeregistered() {
            // STEP 3.14: Be free before telling anyone, since a handler may register again at once.
            if (!closing) {
                deregistering = false;
                registered = false;
                releaseLoop();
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
        public void close(ChannelPromise promise) {
            if (promise.setUncancellable()) {
                closeFuture.addListener(closed -> promise.trySuccess());
                sendPostponedFlush();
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
        public boolean inEventLoop() {
            EventLoop loop = eventLoop;
            return loop == null || loop.inEventLoop();
        }

        @Override
        public PendingBytes pendingBytes() {
            return pendingBytes;
        }
    }

    /**
     * Sends what is flushed, if anything, with {@link #doWrite}; an IOException from that goes to {@link #writeFailed}.
     * If the channel is not active, the flushed writes fail instead ({@code outbound().failFlushed}): with
     * {@link NotYetConnectedException} if it is open, and {@link ClosedChannelException} if not.
     *
     * <p>A write's listener may flush again, from inside {@code doWrite}. That call must return at once
     * ({@code flushing}): the one under way will find the new writes.
     */
    protected final void flush0() {
        // STEP 3.7: Send, but never from inside a send.
        if (flushing || outbound().isEmpty()) {
            return;
        }
        flushing = true;
        try {
            if (isActive()) {
                doWrite(outbound());
            } else {
                outbound().failFlushed(isOpen() ? new NotYetConnectedException() : new ClosedChannelException());
            }
        } catch (IOException e) {
            writeFailed(e);
        } finally {
            flushing = false;
        }
    }

    /**
     * Closes the socket ({@code unsafe.closeForcibly()}) and then {@link #outbound()}, which fails the waiting writes
     * with {@code cause}. {@link #announceClosed} follows through {@link #invokeLater}. Only the first call does
     * anything ({@code closing}), even if a listener of a failed write closes again.
     */
    protected final void closeNow(@Nullable Throwable cause) {
        // STEP 3.11: Close now, and tell of it later. [until then: unsafe.closeForcibly();]
        if (closing) {
            return;
        }
        closing = true;
        unsafe.closeForcibly();
        outbound().close(cause);
        // Later, so that no handler sees channelInactive in the middle of its own call to close().
        invokeLater(this::announceClosed);
    }

    /**
     * Completes {@code closeFuture}. Then fires {@code channelInactive} if {@code channelActive} was ever fired, stops
     * being {@code registered} and fires {@code channelUnregistered} if it was, and last of all calls
     * {@link ChannelPipeline#removeHandlersAfterClose}.
     */
    private void announceClosed() {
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

    /** A failed write leaves a hole in the stream, so close ({@link #closeNow}). The promises carry the cause. */
    private void writeFailed(IOException cause) {
        // STEP 3.12: Nothing can be sent after a failed write.
        closeNow(cause);
    }

    /** Fires {@code channelActive}, unless that has been done: a channel may register many times. */
    protected void fireChannelActiveOnce() {
        if (!activeFired) {
            activeFired = true;
            pipeline.fireChannelActive();
        }
    }

    /** Makes {@code loop} this channel's loop, or returns false if the channel is with one already. */
    private synchronized boolean assignLoop(EventLoop loop) {
        if (loopAssigned) {
            return false;
        }
        loopAssigned = true;
        eventLoop = loop;
        return true;
    }

    private synchronized void releaseLoop() {
        loopAssigned = false;
    }

    /** Closes the channel, since no loop ever will, and fails the promise. */
    private void failRegistration(ChannelPromise promise, Throwable cause) {
        closing = true;
        unsafe.closeForcibly();
        outbound().close(null);
        closeFuture.trySuccess();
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

    /** Returns the writes that are waiting. Ask each time: see {@link #releaseOutbound}. */
    protected final ChannelOutboundBuffer outbound() {
        if (outboundIfAny == null) {
            outboundIfAny = new ChannelOutboundBuffer(pendingBytes);
        }
        return outboundIfAny;
    }

    /**
     * Lets the outbound buffer go once all is sent. That saves memory, and time: the garbage collector has to track
     * every store into an old object, and the next buffer will be young.
     */
    protected final void releaseOutbound() {
        if (outboundIfAny != null && outboundIfAny.isUnused()) {
            outboundIfAny = null;
        }
    }

    /** Returns the channel's loop, or null if it has never had one. */
    protected final @Nullable EventLoop eventLoopOrNull() {
        return eventLoop;
    }

    @Override
    public EventLoop eventLoop() {
        EventLoop loop = eventLoop;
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
    @SuppressWarnings("unchecked") // The key carries the type.
    public synchronized <T> Attribute<T> attr(AttributeKey<T> key) {
        if (attributes == null) {
            attributes = new HashMap<>(2);
        }
        return (Attribute<T>) attributes.computeIfAbsent(key.name(), name -> new Attribute<>());
    }

    @Override
    public synchronized boolean hasAttr(AttributeKey<?> key) {
        return attributes != null && attributes.containsKey(key.name());
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(local " + localAddress() + ", remote " + remoteAddress() + ")";
    }
}
