package mininetty.pipeline;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInboundInvoker;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.ChannelPromise;
import mininetty.channel.DefaultChannelPromise;
import mininetty.channel.PendingBytes;
import mininetty.loop.EventExecutor;
import mininetty.loop.Log;
import org.jspecify.annotations.Nullable;

/**
 * One link of a pipeline: a handler, its executor and its neighbours. Any thread may send it an event or a request; it
 * calls the handler on the handler's executor only, and {@code state} belongs to that executor too.
 *
 * <p>Netty also skips the handlers that do not override a method, which it finds out by reflection.
 */
abstract class AbstractChannelHandlerContext extends ChannelInvoker implements ChannelHandlerContext {
    /** What a write costs beyond its bytes while it waits in an executor's queue. */
    private static final int TRANSIT_OVERHEAD = 32;

    final DefaultChannelPipeline pipeline;

    // Changed under the pipeline's lock, and read without it. At the two ends they point at the context itself.
    volatile AbstractChannelHandlerContext prev = this;
    volatile AbstractChannelHandlerContext next = this;

    private final String name;

    /** The handler's own executor, or null if it runs on the channel's loop. */
    final @Nullable EventExecutor pinned;

    private final boolean inbound;
    private final boolean outbound;
    private volatile State state = State.PENDING;

    /** The handler as its inbound type, if it has that: a cast to an interface would cost more than the call. */
    private final @Nullable ChannelInboundHandler inboundHandler;

    /** The loop's thread, once it has been here. A thread stores only itself, and clears this as the channel leaves. */
    private @Nullable Thread loopThread;

    private enum State {
        /** Linked, but yet to get {@code handlerAdded}. */
        PENDING,
        ADDED,
        REMOVED
    }

    /** The head and the tail are their own handlers, and pass null. */
    AbstractChannelHandlerContext(
            DefaultChannelPipeline pipeline,
            String name,
            @Nullable EventExecutor pinned,
            @Nullable ChannelHandler handler) {
        this.pipeline = pipeline;
        this.name = name;
        this.pinned = pinned;
        Object actual = handler != null ? handler : this;
        inboundHandler = actual instanceof ChannelInboundHandler typed ? typed : null;
        inbound = inboundHandler != null;
        outbound = actual instanceof ChannelOutboundHandler;
    }

    final ChannelInboundHandler inboundHandler() {
        if (inboundHandler == null) {
            throw new IllegalStateException(name + " is not an inbound handler");
        }
        return inboundHandler;
    }

    abstract ChannelOutboundHandler outboundHandler();

    /** Returns the nearest context toward the tail that is {@code inbound}. The tail is, so there always is one. */
    private AbstractChannelHandlerContext findContextInbound() {
        // TODO 4.2: Find who gets the event next.
        throw todo("4.2");
    }

    /**
     * Gives an event to this context's handler ({@link Inbound#deliver}); what that throws goes to
     * {@link #inboundFailed}. Unless this thread is {@link #inExecutor()}, the event has to {@link #hop} first. If the
     * handler is not {@link #isListening()}, the event goes on to the next one ({@link #fire}).
     */
    final void invokeInbound(Inbound event, Object payload) {
        // TODO 4.2: Right thread, live handler, nothing thrown back at the sender.
        todoLater("4.2");
    }

    /**
     * Has {@link #invokeInbound} called again, in a task on the {@link #executor()}. If that has shut down, the payload
     * is {@link #dropped}.
     */
    private void hop(Inbound event, Object payload) {
        // TODO 4.2: Carry the event to the handler's thread.
        throw todo("4.2");
    }

    /** Returns the nearest context toward the head that is {@code outbound}. The head is, so there always is one. */
    private AbstractChannelHandlerContext findContextOutbound() {
        // TODO 4.3: Find who gets the request next.
        throw todo("4.3");
    }

    /**
     * The mirror of {@link #invokeInbound}, with {@link Outbound#deliver}, {@link #outboundFailed}, {@link #request}
     * and the {@link #hop(Outbound, Object, ChannelPromise) hop} for requests.
     */
    private void invokeOutbound(Outbound request, Object payload, @Nullable ChannelPromise promise) {
        // TODO 4.3: The same again, toward the socket.
        throw todo("4.3");
    }

    /**
     * The handler threw, so it gets the EXCEPTION event itself ({@link #invokeInbound}). If that is the event that it
     * threw from, the cause only goes to {@link Log#warn}.
     */
    private void inboundFailed(Inbound event, Throwable cause) {
        // TODO 4.4: Give the handler the first chance to deal with its own exception.
        todoLater("4.4");
    }

    /**
     * The handler threw. That fails the request's promise, or goes to {@link Log#warn} if the promise is done already.
     * Without a promise, the handler gets the EXCEPTION event.
     */
    private void outboundFailed(@Nullable ChannelPromise promise, Throwable cause) {
        // TODO 4.4: Tell whoever made the request.
        todoLater("4.4");
    }

    /**
     * Has {@link #invokeOutbound} called again, in a task on the {@link #executor()}, with the {@link #snapshot} of the
     * payload. If the executor has shut down, the promise fails, if there is one.
     *
     * <p>For as long as a WRITE waits in the queue, its {@link PendingBytes#sizeOf size} and the TRANSIT_OVERHEAD count
     * among the channel's {@code unsafe().pendingBytes()}. Otherwise a fast writer could fill the queue unwarned.
     */
    private void hop(Outbound request, Object payload, @Nullable ChannelPromise promise) {
        // TODO 4.6: Carry the request over, and count its bytes on the way.
        todoLater("4.6");
    }

    /**
     * If the state is PENDING, makes it ADDED and calls {@code handlerAdded}; should that throw, goes on to
     * {@link #addFailed}. The handler may cause events from in there, and has to see them. Handler's executor only.
     */
    final void callHandlerAdded() {
        // TODO 4.1: Tell the handler, once, that it has been added.
        throw todo("4.1");
    }

    /**
     * Makes the state REMOVED and, if it was ADDED, calls {@code handlerRemoved}. An exception from that is fired
     * from the pipeline's head as a {@link ChannelPipelineException}. Handler's executor only.
     */
    final void callHandlerRemoved() {
        // TODO 4.5: Tell the handler, once, that it has been removed.
        todoLater("4.5");
    }

    /** For the head and the tail, which are there from the start. */
    final void skipHandlerAdded() {
        state = State.ADDED;
    }

    private void addFailed(Throwable cause) {
        pipeline.removeIfPresent(this);
        pipeline.fireExceptionCaught(new ChannelPipelineException("handlerAdded of " + name + " failed", cause));
    }

    /** Tells whether the handler should get events. Handler's executor only. */
    private boolean isListening() {
        if (state == State.ADDED) {
            return true;
        }
        if (state == State.PENDING && pipeline.hasLoop()) {
            // The event has overtaken the task that carries handlerAdded. The handler must not miss it for that.
            callHandlerAdded();
        }
        return state == State.ADDED;
    }

    /** Tells whether this thread may call the handler. Until the channel has a loop, any may. */
    final boolean inExecutor() {
        // Asking the channel, which asks its loop, would take a third of an event's time.
        return loopThread == Thread.currentThread() || askExecutor();
    }

    private boolean askExecutor() {
        if (pinned != null) {
            return pinned.inEventLoop()
                    || (!pipeline.hasLoop() && pipeline.unsafe().inEventLoop());
        }
        // In this order: a channel that is registered, and with this thread's loop, stays until this thread lets it go.
        boolean registered = channel().isRegistered();
        boolean inLoop = pipeline.unsafe().inEventLoop();
        if (registered && inLoop) {
            loopThread = Thread.currentThread();
        }
        return inLoop;
    }

    /** The channel has left its loop, and may move to another. */
    final void forgetLoopThread() {
        loopThread = null;
    }

    /** Runs an add or a removal on the handler's executor; or here, if that has shut down, so that it is not lost. */
    final void runOnExecutor(Runnable change) {
        if (inExecutor()) {
            change.run();
            return;
        }
        try {
            executor().execute(change);
        } catch (RejectedExecutionException shutDown) {
            change.run();
        }
    }

    /** Fixes which bytes a buffer stands for, since its owner may move its position before the task runs. */
    private static Object snapshot(Object payload) {
        return payload instanceof ByteBuffer bytes ? bytes.duplicate().order(bytes.order()) : payload;
    }

    private void dropped(Object payload, RejectedExecutionException cause) {
        Log.debug(DefaultChannelPipeline.class, "Dropped an event: the executor of " + name + " has shut down", cause);
        pipeline.release(payload);
    }

    @Override
    final void fire(Inbound event, Object payload) {
        findContextInbound().invokeInbound(event, payload);
    }

    @Override
    final void request(Outbound request, Object payload, @Nullable ChannelPromise promise) {
        findContextOutbound().invokeOutbound(request, payload, promise);
    }

    @Override
    public final ChannelInboundInvoker fireChannelRead(Object message) {
        findContextInbound().invokeChannelRead(message);
        return this;
    }

    final void invokeChannelRead(Object message) {
        Objects.requireNonNull(message, "message");
        invokeInbound(Inbound.READ, message);
    }

    @Override
    public final EventExecutor executor() {
        return pinned != null ? pinned : channel().eventLoop();
    }

    @Override
    public final ChannelFuture write(Object message) {
        return write(message, pinned == null ? DefaultChannelPromise.uncancellable(channel()) : newPromise());
    }

    @Override
    public final ChannelPromise newPromise() {
        // A handler's listeners run where the handler does, so that they can share its state.
        return pinned != null ? new DefaultChannelPromise(channel(), pinned) : new DefaultChannelPromise(channel());
    }

    @Override
    public final Channel channel() {
        return pipeline.channel();
    }

    @Override
    public final ChannelPipeline pipeline() {
        return pipeline;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final boolean isRemoved() {
        return state == State.REMOVED;
    }

    @Override
    public String toString() {
        return "ChannelHandlerContext(" + name + ")";
    }
}
