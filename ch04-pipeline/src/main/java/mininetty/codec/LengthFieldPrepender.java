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
        if (message instanceof ByteBuffer body) {
            // A header without its body would corrupt the stream.
            if (!promise.setUncancellable()) {
                return;
            }
            ctx.write(lengthField(body.remaining() + (countField ? (long) fieldLength : 0)));
        }
        ctx.write(message, promise);
    }

    private ByteBuffer lengthField(long length) {
        if (fieldLength < 8 && length >> (8 * fieldLength) != 0) {
            throw new IllegalArgumentException(length + " does not fit in a length field of " + fieldLength + " bytes");
        }
        byte[] field = new byte[fieldLength];
        for (int i = 0; i < fieldLength; i++) {
            field[fieldLength - 1 - i] = (byte) (length >> (8 * i));
        }
        return ByteBuffer.wrap(field);
    }
}
