package mininetty.example;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import mininetty.channel.ChannelFutureListener;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.channel.ChannelPromise;
import mininetty.channel.SocketChannel;
import mininetty.loop.Future;
import mininetty.pipeline.ChannelDuplexHandler;
import mininetty.pipeline.IdleStateEvent;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection in order. A client may send many requests without waiting, and tells the responses apart only by
 * their order. So the next handler gets one request at a time, and the one after when it has written its response.
 */
final class HttpConnectionHandler extends ChannelDuplexHandler {
    /** How long a client may go on sending after the last response. */
    private static final long LINGER_SECONDS = 2;

    /** What has come in and waits its turn: requests, the decoder's own responses, and the end of the stream. */
    private final Queue<Object> waiting = new ArrayDeque<>(2);

    /** The request that the next handler has yet to answer, if any. */
    private @Nullable HttpRequest current;

    /** True during a call of {@link #serveWaiting}. */
    private boolean serving;

    /**
     * {@link #serve Serves} what is {@code waiting}, for as long as no request is {@code current} and the channel is
     * writable. Then lets the channel read only if nothing is left waiting, so that the queue stays short.
     *
     * <p>Each response calls this again, often from inside {@code serve}. That call must return at once
     * ({@code serving}), or a thousand requests would be a thousand calls deep.
     */
    private void serveWaiting(ChannelHandlerContext ctx) {
        // STEP 5.10: One request at a time. [until then: if (!waiting.isEmpty()) { serve(ctx, waiting.remove()); }]
        if (serving) {
            return;
        }
        serving = true;
        while (current == null && ctx.channel().isWritable() && !waiting.isEmpty()) {
            serve(ctx, waiting.remove());
        }
        serving = false;
        ctx.channel().config().setAutoRead(waiting.isEmpty());
    }

    /**
     * The next handler has answered the {@code current} request. Writes the response ({@link HttpResponseWriter}), and
     * goes on with what is waiting. Unless the request wants to {@link HttpRequest#keepAlive()}, this is the last
     * response: see {@link #hangUp}.
     *
     * <p>Writing may change the writability, which calls {@link #serveWaiting}. So clear {@code current} after it.
     */
    private void answer(ChannelHandlerContext ctx, HttpResponse response, ChannelPromise promise) {
        // STEP 5.10: Finish the exchange. [until then: HttpResponseWriter.write(ctx, current, response, promise);]
        HttpRequest request = Objects.requireNonNull(current, "a response without a request");
        HttpResponseWriter.write(ctx, request, response, promise);
        if (!request.keepAlive()) {
            hangUp(ctx);
        }
        current = null;
        serveWaiting(ctx);
    }

    /** Nothing has happened for a long time. Closes the connection, unless it is we who owe it a response. */
    private void idle(ChannelHandlerContext ctx) {
        // STEP 5.10: Do not keep a silent connection for ever.
        if (current == null) {
            ctx.close();
        }
    }

    private void serve(ChannelHandlerContext ctx, Object next) {
        if (next instanceof HttpRequest request) {
            current = request;
            ctx.fireChannelRead(request);
        } else if (next instanceof HttpResponse ready) {
            HttpResponseWriter.write(ctx, null, ready, ctx.newPromise());
            if (!ready.equals(HttpResponse.CONTINUE)) {
                hangUp(ctx);
            }
        } else {
            ctx.writeAndFlush(ByteBuffer.allocate(0)).addListener(ChannelFutureListener.CLOSE);
        }
    }

    /**
     * Ends the connection once all that has been written is sent. Closing a socket with unread input resets it, and the
     * client may then lose the response. So this ends only our direction, and gives the client a moment to end its own.
     */
    private static void hangUp(ChannelHandlerContext ctx) {
        // Not the response's own promise: that may call back on the slow handler's thread, behind others' work.
        ctx.write(ByteBuffer.allocate(0)).addListener(written -> {
            if (written.isSuccess() && ctx.channel() instanceof SocketChannel socket) {
                socket.shutdownOutput();
                Future<?> timer = ctx.executor().schedule(() -> ctx.close(), LINGER_SECONDS, TimeUnit.SECONDS);
                socket.closeFuture().addListener(closed -> timer.cancel(false));
            } else {
                ctx.close();
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        waiting.add(message);
        serveWaiting(ctx);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
        ctx.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        serveWaiting(ctx);
        ctx.flush();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
        if (event instanceof IdleStateEvent) {
            idle(ctx);
        } else if (event instanceof ChannelInputShutdownEvent) {
            channelRead(ctx, event);
        }
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        answer(ctx, (HttpResponse) message, promise);
    }
}
