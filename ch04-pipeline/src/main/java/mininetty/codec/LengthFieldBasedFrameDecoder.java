package mininetty.codec;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;

/**
 * Cuts the stream into frames that state their own length. Each frame is a {@link ByteBuffer}.
 *
 * <pre>
 * | lengthFieldOffset bytes | length field | (value of the field + lengthAdjustment) bytes |
 * |&lt;-------------- header --------------&gt;|
 * </pre>
 */
public class LengthFieldBasedFrameDecoder extends ByteToMessageDecoder {
    private final int maxFrameLength;
    private final int lengthFieldOffset;
    private final int lengthFieldLength;
    private final int lengthAdjustment;
    private final int initialBytesToStrip;

    /** How much of a refused frame is still to come. */
    private long bytesToDiscard;

    public LengthFieldBasedFrameDecoder(int maxFrameLength, int lengthFieldOffset, int lengthFieldLength) {
        this(maxFrameLength, lengthFieldOffset, lengthFieldLength, 0, 0);
    }

    /**
     * @param maxFrameLength the most bytes in a frame, header included
     * @param lengthFieldLength 1, 2, 3, 4 or 8 bytes, big-endian; all but 8 are read as unsigned
     * @param initialBytesToStrip how much to leave off the front of each frame, such as its header
     */
    public LengthFieldBasedFrameDecoder(
            int maxFrameLength,
            int lengthFieldOffset,
            int lengthFieldLength,
            int lengthAdjustment,
            int initialBytesToStrip) {
        LengthFieldPrepender.checkFieldLength(lengthFieldLength);
        if (lengthFieldOffset < 0 || initialBytesToStrip < 0) {
            throw new IllegalArgumentException("lengthFieldOffset and initialBytesToStrip must not be negative");
        }
        if (maxFrameLength < (long) lengthFieldOffset + lengthFieldLength) {
            throw new IllegalArgumentException("maxFrameLength " + maxFrameLength + " leaves no room for the header");
        }
        this.maxFrameLength = maxFrameLength;
        this.lengthFieldOffset = lengthFieldOffset;
        this.lengthFieldLength = lengthFieldLength;
        this.lengthAdjustment = lengthAdjustment;
        this.initialBytesToStrip = initialBytesToStrip;
    }

    /**
     * Consumes one frame, if it is all there, and adds it as a slice of {@code in}, less the bytes to strip. Once the
     * header is there, {@link #frameLength} tells how long the frame is.
     *
     * <p>The peer chooses that number. A frame over the limit is {@link #reportTooLong reported} at once, and skipped
     * as it arrives ({@code bytesToDiscard}), never stored. Skipping starts in the same call, since a call that
     * consumes nothing is the last until more bytes come.
     */
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        // TODO 4.11: Cut off one frame.
        throw todo("4.11");
    }

    private int headerLength() {
        return lengthFieldOffset + lengthFieldLength;
    }

    /**
     * Returns the length, header included, of the frame at {@code in}'s position, and consumes nothing. If the frame is
     * too short, consumes its header, leaves the rest to {@code bytesToDiscard}, and throws
     * {@link CorruptedFrameException}.
     */
    private long frameLength(ByteBuffer in) {
        long field = 0;
        for (int i = lengthFieldOffset; i < headerLength(); i++) {
            field = (field << 8) | (in.get(in.position() + i) & 0xff);
        }
        // The cap keeps the sum from overflowing. No stream gets that far.
        long length = Math.min(field, Long.MAX_VALUE / 2) + lengthAdjustment + headerLength();
        if (field < 0 || length < headerLength() || length < initialBytesToStrip) {
            in.position(in.position() + headerLength());
            bytesToDiscard = field < 0 ? 0 : Math.max(0, length - headerLength());
            throw new CorruptedFrameException("a length field holds " + field + ", which is too small for a frame");
        }
        expectMessageOf(length);
        return length;
    }

    private void reportTooLong(ChannelHandlerContext ctx, long length) {
        ctx.fireExceptionCaught(
                new TooLongFrameException("a frame of " + length + " bytes is over the limit of " + maxFrameLength));
    }
}
