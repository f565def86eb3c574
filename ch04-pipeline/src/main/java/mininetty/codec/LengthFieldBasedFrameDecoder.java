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
    // TODO 4.11: Choose what to remember between calls.

    public LengthFieldBasedFrameDecoder(int maxFrameLength, int lengthFieldOffset, int lengthFieldLength) {
        this(maxFrameLength, lengthFieldOffset, lengthFieldLength, 0, 0);
    }

    /**
     * @param maxFrameLength the most bytes in a frame, header included
     * @param lengthFieldLength 1, 2, 3, 4 or 8 bytes, big-endian; all but 8 are read as unsigned
     * @param initialBytesToStrip how much to leave off the front of each frame, such as its header
     * @throws IllegalArgumentException for another size of field, a negative offset or number of bytes to strip, or a
     *     limit that is less than the header
     */
    public LengthFieldBasedFrameDecoder(
            int maxFrameLength,
            int lengthFieldOffset,
            int lengthFieldLength,
            int lengthAdjustment,
            int initialBytesToStrip) {
        throw todo("4.11");
    }

    /**
     * Consumes a frame that is complete, and adds it to {@code out} without the bytes to strip. The result is the same
     * however the stream is split into reads.
     *
     * <p>A bad frame is reported once, to {@code exceptionCaught}, as soon as its header is there. It is consumed as it
     * arrives and never stored, and the frames behind it are decoded as usual. One over the limit is a {@link
     * TooLongFrameException}, even if the field holds {@code Long.MAX_VALUE}. One that is shorter than the bytes to
     * strip is a {@link CorruptedFrameException}. So is a negative field, or a frame that would end inside its own
     * header; of those, just the header is consumed.
     */
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        throw todo("4.11");
    }
}
