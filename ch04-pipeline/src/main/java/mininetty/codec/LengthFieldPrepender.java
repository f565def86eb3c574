package mininetty.codec;

import java.nio.ByteBuffer;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;

/** Writes each {@link ByteBuffer}'s length, big-endian, in front of it. */
@ChannelHandler.Sharable
public class LengthFieldPrepender extends ChannelOutboundHandlerAdapter {
    private final int fieldLength;
    private final boolean countField;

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
        ctx.write(message instanceof ByteBuffer body ? frame(body) : message, promise);
    }

    // One write, at the price of a copy. Any write may fire channelWritabilityChanged, and a handler that writes from
    // there would come between a length and its body.
    private ByteBuffer frame(ByteBuffer body) {
        long length = body.remaining() + (countField ? (long) fieldLength : 0);
        if (fieldLength < 8 && length >> (8 * fieldLength) != 0) {
            throw new IllegalArgumentException(length + " does not fit in a length field of " + fieldLength + " bytes");
        }
        byte[] frame = new byte[fieldLength + body.remaining()];
        for (int i = 0; i < fieldLength; i++) {
            frame[fieldLength - 1 - i] = (byte) (length >> (8 * i));
        }
        body.get(body.position(), frame, fieldLength, body.remaining());
        return ByteBuffer.wrap(frame);
    }
}
