package mininetty.codec;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;

/**
 * Writes each {@link ByteBuffer}'s length, big-endian, in front of it. A small body is copied behind its length, which
 * is cheaper than a second write. A large one is passed on as it is.
 */
@ChannelHandler.Sharable
public class LengthFieldPrepender extends ChannelOutboundHandlerAdapter {
    private static final int LARGE_BODY = 4096;

    private final int fieldLength;
    private final boolean countField;

    /**
     * Has an entry for a context while it writes a length and a large body. Writing the length may fire
     * {@code channelWritabilityChanged}, and what a handler writes from there has to wait until the body is written.
     */
    private final Map<ChannelHandlerContext, Queue<Runnable>> waitingRequests = new ConcurrentHashMap<>();

    public LengthFieldPrepender(int lengthFieldLength) {
        this(lengthFieldLength, false);
    }

    public LengthFieldPrepender(int lengthFieldLength, boolean lengthIncludesLengthFieldLength) {
        checkFieldLength(lengthFieldLength);
        fieldLength = lengthFieldLength;
        countField = lengthIncludesLengthFieldLength;
    }

    static void checkFieldLength(int bytes) {
        if (bytes < 1 || (bytes > 4 && bytes != 8)) {
            throw new IllegalArgumentException("a length field has 1, 2, 3, 4 or 8 bytes, not " + bytes);
        }
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        if (message instanceof ByteBuffer body && body.remaining() >= LARGE_BODY && !waitingRequests.containsKey(ctx)) {
            writeWithoutCopy(ctx, body, promise);
        } else {
            Object frame = message instanceof ByteBuffer body ? frame(body, body.remaining()) : message;
            betweenFrames(ctx, () -> ctx.write(frame, promise));
        }
    }

    @Override
    public void flush(ChannelHandlerContext ctx) {
        betweenFrames(ctx, ctx::flush);
    }

    private void writeWithoutCopy(ChannelHandlerContext ctx, ByteBuffer body, ChannelPromise promise) {
        ByteBuffer length = frame(body, 0);
        if (!promise.setUncancellable()) {
            return;
        }
        Queue<Runnable> waiting = new ArrayDeque<>();
        waitingRequests.put(ctx, waiting);
        try {
            ctx.write(length);
            ctx.write(body, promise);
            while (!waiting.isEmpty()) {
                waiting.remove().run();
            }
        } finally {
            waitingRequests.remove(ctx);
        }
    }

    private void betweenFrames(ChannelHandlerContext ctx, Runnable request) {
        Queue<Runnable> waiting = waitingRequests.get(ctx);
        if (waiting == null) {
            request.run();
        } else {
            waiting.add(request);
        }
    }

    /** Returns the body's length field, followed by a copy of its first {@code count} bytes. */
    private ByteBuffer frame(ByteBuffer body, int count) {
        long length = body.remaining() + (countField ? (long) fieldLength : 0);
        if (fieldLength < 8 && length >> (8 * fieldLength) != 0) {
            throw new IllegalArgumentException(length + " does not fit in a length field of " + fieldLength + " bytes");
        }
        byte[] frame = new byte[fieldLength + count];
        for (int i = 0; i < fieldLength; i++) {
            frame[fieldLength - 1 - i] = (byte) (length >> (8 * i));
        }
        body.get(body.position(), frame, fieldLength, count);
        return ByteBuffer.wrap(frame);
    }
}
