package mininetty.codec;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;

/** Cuts the stream into lines that end in LF or CRLF. Each line is a {@link ByteBuffer}. */
public class LineBasedFrameDecoder extends ByteToMessageDecoder {
    // TODO 4.10: Choose what to remember between calls.

    /** Strips the line's end, and fails fast. Netty's does not fail fast, and so never reports a line with no end. */
    public LineBasedFrameDecoder(int maxLength) {
        this(maxLength, true, true);
    }

    /**
     * @param maxLength the most bytes in a line, not counting its end; less than 1 is an
     *     {@link IllegalArgumentException}
     * @param stripDelimiter whether to leave the LF or CRLF out of each line
     * @param failFast whether to raise {@link TooLongFrameException} as soon as a line is too long, or only at its end
     */
    public LineBasedFrameDecoder(int maxLength, boolean stripDelimiter, boolean failFast) {
        throw todo("4.10");
    }

    /**
     * Consumes a line that is complete, and adds it to {@code out}. A CR belongs to the line's end only just before the
     * LF. The result is the same however the stream is split into reads.
     *
     * <p>A line over the limit is consumed as it arrives and never stored, and no part of it comes out. It is reported
     * once, to the next handler's {@code exceptionCaught}, as a {@link TooLongFrameException}. The lines behind it are
     * decoded as usual.
     */
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        throw todo("4.10");
    }
}
