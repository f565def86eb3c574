package mininetty.pipeline;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.Executor;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.ChannelPromise;
import mininetty.channel.DefaultChannelPromise;
import mininetty.channel.PendingBytes;
import mininetty.loop.EventExecutor;
import mininetty.loop.Log;
import mininetty.loop.Tasks;
import org.jspecify.annotations.Nullable;

/**
 * One link of a pipeline, which routes events and requests. Any thread may send it one; it calls its handler on the
 * handler's executor only.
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

    // The handler under each of its types, or null where it is not of that type.
    private final @Nullable ChannelInboundHandler inboundHandler;
    private final @Nullable ChannelOutboundHandler outboundHandler;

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
        outboundHandler = actual instanceof ChannelOutboundHandler typed ? typed : null;
    }

    /** Tells whether the handler is between its handlerAdded and its handlerRemoved. Handler's executor only. */
    boolean isHandlerAdded() {
        return true;
    }

    final ChannelInboundHandler inboundHandler() {
        return Objects.requireNonNull(inboundHandler, name);
    }

    final ChannelOutboundHandler outboundHandler() {
        return Objects.requireNonNull(outboundHandler, name);
    }

    private boolean isInbound() {
        return inboundHandler != null;
    }

    private boolean isOutbound() {
        return outboundHandler != null;
    }

    /** Returns the nearest context toward the tail that {@link #isInbound()}. The tail is, so there always is one. */
    private AbstractChannelHandlerContext findContextInbound() {
        // STEP 4.2: Find who gets the event next.
        AbstractChannelHandlerContext ctx = next;
        while (!ctx.isInbound()) {
            ctx = ctx.next;
        }
        return ctx;
    }

    /**
     * Gives an event to this context's handler ({@link Inbound#deliver}); what that throws goes to
     * {@link #inboundFailed}. Unless this thread is {@link #inExecutor()}, the event has to {@link #hop} first. If the
     * handler is not {@link #isHandlerAdded()}, the event goes on to the next one ({@link #fire}).
     */
    final void invokeInbound(Inbound event, Object payload) {
        // STEP 4.2: Right thread, live handler, nothing thrown back at the sender. [until then: nothing]
        if (!inExecutor()) {
            hop(event, payload);
        } else if (!isHandlerAdded()) {
            fire(event, payload);
        } else {
            try {
                event.deliver(this, payload);
            } catch (Throwable t) {
                inboundFailed(event, t);
            }
        }
    }

    /**
     * Has {@link #invokeInbound} called again, in a task given to {@link #taskTarget()}. If that has shut down,
     * the payload is {@link #dropped}.
     */
    private void hop(Inbound event, Object payload) {
        // STEP 4.2: Carry the event to the handler's thread.
        Tasks.executeOrElse(taskTarget(), () -> invokeInbound(event, payload), shutDown -> dropped(payload, shutDown));
    }

    /** Returns the nearest context toward the head that {@link #isOutbound()}. The head is, so there always is one. */
    private AbstractChannelHandlerContext findContextOutbound() {
        // STEP 4.3: Find who gets the request next.
        AbstractChannelHandlerContext ctx = prev;
        while (!ctx.isOutbound()) {
            ctx = ctx.prev;
        }
        return ctx;
    }

    /**
     * The mirror of {@link #invokeInbound}, with {@link Outbound#deliver}, {@link #outboundFailed}, {@link #request}
     * and the {@link #hop(Outbound, Object, ChannelPromise) hop} for requests.
     */
    final void invokeOutbound(Outbound request, Object payload, @Nullable ChannelPromise promise) {
        // STEP 4.3: The same again, toward the socket.
        if (!inExecutor()) {
            hop(request, payload, promise);
        } else if (!isHandlerAdded()) {
            request(request, payload, promise);
        } else {
            try {
                request.deliver(this, payload, promise);
            } catch (Throwable t) {
                outboundFailed(promise, t);
            }
        }
    }

    /**
     * The handler threw, so it gets the EXCEPTION event itself ({@link #invokeInbound}). If that is the event that it
     * threw from, the cause only goes to {@link Log#warn}.
     */
    private void inboundFailed(Inbound event, Throwable cause) {
        // STEP 4.4: Give the handler the first chance to deal with its own exception. [until then: nothing]
        if (event == Inbound.EXCEPTION) {
            Log.warn(DefaultChannelPipeline.class, "exceptionCaught of " + name + " threw an exception", cause);
        } else {
            invokeInbound(Inbound.EXCEPTION, cause);
        }
    }

    /**
     * The handler threw. That fails the request's promise, or goes to {@link Log#warn} if the promise is done already.
     * Without a promise, the handler gets the EXCEPTION event.
     */
    private void outboundFailed(@Nullable ChannelPromise promise, Throwable cause) {
        // STEP 4.4: Tell whoever made the request. [until then: nothing]
        if (promise == null) {
            invokeInbound(Inbound.EXCEPTION, cause);
        } else if (!promise.tryFailure(cause)) {
            Log.warn(DefaultChannelPipeline.class, name + " threw an exception after its promise was done", cause);
        }
    }

    /**
     * Has {@link #invokeOutbound} called again, in a task given to {@link #taskTarget()}, with the {@link #snapshot} of
     * the payload. If that has shut down, the request is {@link #rejected}.
     *
     * <p>For as long as a write waits in the queue, its {@link PendingBytes#sizeOf size} and the TRANSIT_OVERHEAD count
     * among the channel's {@code unsafe().pendingBytes()}. Otherwise a fast writer could fill the queue unwarned.
     */
    private void hop(Outbound request, Object payload, @Nullable ChannelPromise promise) {
        // STEP 4.6: Carry the request over, and count its bytes on the way. [until then: nothing]
        Object carried = snapshot(payload);
        PendingBytes pending = channel().unsafe().pendingBytes();
        long bytes = request.isWrite() ? (long) PendingBytes.sizeOf(carried) + TRANSIT_OVERHEAD : 0;
        pending.add(bytes);
        Runnable task = () -> {
            pending.subtract(bytes);
            invokeOutbound(request, carried, promise);
        };
        Tasks.executeOrElse(taskTarget(), task, shutDown -> {
            pending.subtract(bytes);
            rejected(request, promise, shutDown);
        });
    }

    /** Tells whether this thread may call the handler. Until the channel has a loop, any may. */
    final boolean inExecutor() {
        if (pinned == null) {
            return pipeline.unsafe().inEventLoop();
        }
        return pinned.inEventLoop() || (!pipeline.hasLoop() && pipeline.unsafe().inEventLoop());
    }

    /** Like {@link #executor()}, but a task that is given to this one follows the channel if it changes its loop. */
    private Executor taskTarget() {
        return pinned != null ? pinned : pipeline.unsafe().executor();
    }

    /** Runs an add or a removal on the handler's executor; or here, if that has shut down, so that it is not lost. */
    final void runOnExecutor(Runnable change) {
        if (inExecutor()) {
            change.run();
        } else {
            Tasks.executeOrElse(taskTarget(), change, shutDown -> change.run());
        }
    }

    /** Fixes which bytes a buffer stands for, since its owner may move its position before the task runs. */
    private static Object snapshot(Object payload) {
        return payload instanceof ByteBuffer bytes ? bytes.duplicate().order(bytes.order()) : payload;
    }

    private void dropped(Object payload, Throwable cause) {
        Log.debug(DefaultChannelPipeline.class, "Dropped an event: the executor of " + name + " has shut down", cause);
        pipeline.release(payload);
    }

    /** Fails the request's promise, if it has one. A socket must not stay open because an executor has shut down. */
    private void rejected(Outbound request, @Nullable ChannelPromise promise, Throwable cause) {
        if (promise != null) {
            promise.tryFailure(cause);
        }
        if (request == Outbound.CLOSE) {
            pipeline.unsafe().closeFromAnyThread();
        }
    }

    @Override
    void fire(Inbound event, Object payload) {
        findContextInbound().invokeInbound(event, payload);
    }

    @Override
    final void request(Outbound request, Object payload, @Nullable ChannelPromise promise) {
        findContextOutbound().invokeOutbound(request, payload, promise);
    }

    @Override
    public final EventExecutor executor() {
        return pinned != null ? pinned : channel().eventLoop();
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
    public boolean isRemoved() {
        return false;
    }

    @Override
    public String toString() {
        return "ChannelHandlerContext(" + name + ")";
    }
}
