package mininetty.example;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import mininetty.channel.ChannelFutureListener;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.channel.ChannelPromise;
import mininetty.channel.SocketChannel;
import mininetty.example.HttpRequestDecoder.State;
import mininetty.loop.Future;
import mininetty.pipeline.ChannelDuplexHandler;
import mininetty.pipeline.IdleStateEvent;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection in order. A client may send many requests without waiting, and tells the responses apart only by
 * their order. So the next handler gets one request at a time, and the others wait as bytes. Loop thread only.
 */
final class HttpConnectionHandler extends ChannelDuplexHandler {
    /** Reading goes on while a request is being answered, to notice a client that leaves. This is how far. */
    static final int READ_AHEAD_BYTES = 4 * 1024;

    static final long HEAD_DEADLINE_MILLIS = 20_000;

    private static final long FIRST_PROBE_MILLIS = 25;
    private static final long LINGER_MILLIS = 2_000;
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final HttpRequestDecoder decoder = new HttpRequestDecoder();
    private final HttpResponseEncoder encoder = new HttpResponseEncoder();

    /** The bytes that have been read and not yet decoded. */
    private ByteBuffer waiting = NOTHING;

    /** The request whose response is not completely written yet, if any. */
    private @Nullable HttpRequest current;

    /** True during a call of {@link #serveWaiting}. */
    private boolean serving;

    /** Once this is set, no further request is begun, and {@link #serveNext} ends the connection instead. */
    private boolean closeAfterResponse;

    private boolean inputEnded;
    private boolean hungUp;

    /** The head's deadline, the next probe, or the end of lingering. No two of them are needed at once. */
    private @Nullable Future<?> timer;

    /**
     * Passes on as much of the {@code waiting} input as is allowed now; {@link #serveNext} passes on one part of it.
     *
     * <p>Nothing is passed on while the connection {@link #isWaitingForResponse}, or the channel is not writable.
     * Afterwards the channel reads if, and only if, fewer than {@link #READ_AHEAD_BYTES} are waiting. A handler that writes may
     * cause another call from inside this one, and the stack must not grow with the number of requests.
     */
    private void serveWaiting(ChannelHandlerContext ctx) {
        // TODO 5.10: One request at a time.
        todoLater("5.10");
        while (serveNext(ctx)) {}
    }

    /**
     * The whole response to the {@code current} request has been written, but perhaps not sent. The requests behind it
     * are now served, without the client sending anything more.
     *
     * <p>None of them is served if this request does not {@link HttpRequest#keepAlive()}, or if the server is stopping
     * and has set {@code closeAfterResponse}. The connection then ends once all of the response has been sent.
     */
    private void responseWritten(ChannelHandlerContext ctx, HttpRequest request) {
        // TODO 5.10: Finish the exchange.
        todoLater("5.10");
    }

    /**
     * Nothing has been read or sent for a long time. The connection is closed if the client is the one who has stopped,
     * even in the middle of a body. A client that is waiting for our response stays connected.
     */
    private void idle(ChannelHandlerContext ctx) {
        // TODO 5.10: Do not keep a silent connection for ever.
        throw todo("5.10");
    }

    /** Tells whether the {@code current} request has been passed on to its end, and its response is not complete. */
    private boolean isWaitingForResponse() {
        return current != null && !decoder.isReadingBody();
    }

    /** Passes on the next request or piece of a body, or ends the connection. Returns whether there may be more. */
    private boolean serveNext(ChannelHandlerContext ctx) {
        if (hungUp) {
            return false;
        }
        if (closeAfterResponse && !decoder.isReadingBody()) {
            hangUp(ctx);
            return false;
        }
        List<Object> messages;
        try {
            messages = decoder.decode(waiting);
        } catch (HttpRefusal refusal) {
            refuse(ctx, refusal);
            return false;
        }
        if (decoder.state() != State.IN_HEAD) {
            cancelTimer(); // The head has met its deadline.
        }
        if (messages.isEmpty()) {
            waiting = NOTHING; // An idle connection holds no buffer.
            if (inputEnded) {
                hangUp(ctx);
            }
            return false;
        }
        for (Object message : messages) {
            if (message instanceof HttpRequest request) {
                current = request;
            }
            if (message == HttpRequestDecoder.Expectation.CONTINUE) {
                ctx.write(HttpResponseEncoder.encodeContinue());
            } else {
                ctx.fireChannelRead(message);
            }
        }
        return true;
    }

    private void refuse(ChannelHandlerContext ctx, HttpRefusal refusal) {
        hungUp = true; // Before the write, which may change the writability and so cause more decoding.
        // A request that has been passed on may have part of a response already. Then we can only leave it unfinished.
        if (decoder.state() != State.IN_BODY) {
            ctx.write(encoder.encode(refusal.response(), decoder.isMethodHead(), "close"));
        }
        hangUp(ctx);
    }

    /**
     * Ends the connection once all that has been written is sent. Closing a socket with unread input resets it, and the
     * client may then lose the response. So this ends only our direction, and gives the client a moment to end its own.
     */
    private void hangUp(ChannelHandlerContext ctx) {
        hungUp = true;
        waiting = NOTHING;
        cancelTimer();
        ctx.writeAndFlush(NOTHING).addListener(sent -> {
            if (sent.isSuccess() && !inputEnded && ctx.channel() instanceof SocketChannel socket) {
                socket.shutdownOutput();
                setTimer(ctx, LINGER_MILLIS, ctx::close);
            } else {
                ctx.close();
            }
        });
    }

    /** Starts the timer that the connection needs now, if it is not running yet. */
    private void watchClient(ChannelHandlerContext ctx) {
        if (timer != null || hungUp) {
            return;
        }
        if (decoder.state() == State.IN_HEAD) {
            // The idle timeout is not enough, since each byte starts it again.
            String reason = "the head took over " + HEAD_DEADLINE_MILLIS + " ms";
            setTimer(ctx, HEAD_DEADLINE_MILLIS, () -> refuse(ctx, new HttpRefusal("408 Request Timeout", reason)));
        } else if (isWaitingForResponse()
                && (inputEnded || !ctx.channel().config().isAutoRead())) {
            probeAfter(ctx, FIRST_PROBE_MILLIS);
        }
    }

    /**
     * Finds out whether the client has gone, when reading cannot tell: a close looks the same as a half-close. A closed
     * socket answers one byte with a reset. The next write then fails, which closes the channel.
     */
    private void probeAfter(ChannelHandlerContext ctx, long millis) {
        setTimer(ctx, millis, () -> {
            ByteBuffer probe = encoder.takeEarlyByte();
            if (probe != null) {
                probeAfter(ctx, 2 * millis);
                ctx.writeAndFlush(probe).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
            }
        });
    }

    private void setTimer(ChannelHandlerContext ctx, long millis, Runnable task) {
        cancelTimer();
        timer = ctx.executor().schedule(task, millis, MILLISECONDS);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        if (!hungUp) {
            waiting = join(waiting, (ByteBuffer) message);
            serveWaiting(ctx);
        }
    }

    private static ByteBuffer join(ByteBuffer first, ByteBuffer second) {
        if (!first.hasRemaining()) {
            return second;
        }
        return ByteBuffer.allocate(first.remaining() + second.remaining())
                .put(first)
                .put(second)
                .flip();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
        watchClient(ctx);
        ctx.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        proceed(ctx);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
        if (event instanceof IdleStateEvent) {
            idle(ctx);
        } else if (event instanceof ChannelInputShutdownEvent) {
            inputEnded = true;
            if (hungUp) {
                hangUp(ctx); // This time without lingering.
            }
            proceed(ctx);
        } else if (event instanceof ServerStopEvent) {
            closeAfterResponse = true;
            if (current == null && !decoder.isReadingBody() && !waiting.hasRemaining() && !hungUp) {
                inputEnded = true; // The connection is idle, so there is no input to linger for.
            }
            proceed(ctx);
        }
    }

    private void proceed(ChannelHandlerContext ctx) {
        serveWaiting(ctx);
        watchClient(ctx);
        ctx.flush();
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        HttpRequest request = current;
        if (hungUp) {
            promise.tryFailure(new ClosedChannelException());
            return;
        }
        if (request == null) {
            throw new IllegalStateException("a response without a request: " + message);
        }
        ctx.write(encode(request, message), promise);
        if (!encoder.isStreaming() && !hungUp) {
            cancelTimer();
            responseWritten(ctx, request);
            watchClient(ctx);
        }
    }

    private ByteBuffer encode(HttpRequest request, Object message) {
        if (message instanceof HttpContent piece && encoder.isStreaming()) {
            return encoder.encode(piece);
        }
        if (message instanceof HttpResponse response && !encoder.isStreaming()) {
            String connection =
                    closeAfterResponse || !request.keepAlive() ? "close" : request.http10() ? "keep-alive" : null;
            return encoder.encode(response, request.method().equals("HEAD"), connection);
        }
        String expected = encoder.isStreaming() ? "HttpContent" : "an HttpResponse";
        throw new IllegalArgumentException("expected " + expected + ", but got " + message);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        // Further on, the news of a reset would wait for the slow handler's thread, behind the work that it should
        // stop.
        ctx.close();
        ctx.fireExceptionCaught(cause);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        hungUp = true;
        waiting = NOTHING;
        cancelTimer();
        ctx.fireChannelInactive();
    }
}
