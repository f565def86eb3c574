package mininetty.codec;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;

/** Cuts the stream into lines that end in LF or CRLF. Each line is a {@link ByteBuffer}. */
public class LineBasedFrameDecoder extends ByteToMessageDecoder {
    private final int maxLength;
    private final boolean stripDelimiter;
    private final boolean failFast;

    /** How many unread bytes are known to hold no LF, so that a line that trickles in is searched only once. */
    private int searched;

    /** True in the middle of a line that is too long. */
    private boolean discarding;

    /** Strips the line's end, and fails fast. Netty's does not fail fast, and so never reports a line with no end. */
    public LineBasedFrameDecoder(int maxLength) {
        this(maxLength, true, true);
    }

    /**
     * @param maxLength the most bytes in a line, not counting its end
     * @param failFast whether to raise {@link TooLongFrameException} as soon as a line is too long, or only at its end
     */
    public LineBasedFrameDecoder(int maxLength, boolean stripDelimiter, boolean failFast) {
        if (maxLength < 1) {
            throw new IllegalArgumentException("maxLength must be positive, not " + maxLength);
        }
        this.maxLength = maxLength;
        this.stripDelimiter = stripDelimiter;
        this.failFast = failFast;
    }

    /**
     * Consumes one line, if it is all there ({@link #findLineFeed}), and adds it as a slice of {@code in}: without its
     * end if {@code stripDelimiter}. A line over {@code maxLength}, or the rest of one while {@code discarding}, goes
     * to {@link #discard} instead, whether its end has come or not.
     *
     * <p>A CR just before the LF is part of the end, and a CR that is the last byte so far may turn out to be.
     */
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        // STEP 4.10: Cut off one line.
        int start = in.position();
        int lineFeed = findLineFeed(in);
        int end = lineFeed < 0 ? in.limit() : lineFeed;
        int length = end > start && in.get(end - 1) == '\r' ? end - start - 1 : end - start;
        if (discarding || length > maxLength) {
            discard(ctx, in, lineFeed);
        } else if (lineFeed >= 0) {
            out.add(in.slice(start, stripDelimiter ? length : lineFeed + 1 - start));
            in.position(lineFeed + 1);
        }
    }

    /**
     * Consumes a line that is too long: through {@code lineFeed}, or if that is -1, all there is, and then keeps
     * {@code discarding}. Each such line is {@link #reportTooLong reported} once: at its first piece if
     * {@code failFast}, or else at its last.
     */
    private void discard(ChannelHandlerContext ctx, ByteBuffer in, int lineFeed) {
        // STEP 4.10: Skip the line without storing it.
        boolean firstPiece = !discarding;
        discarding = lineFeed < 0;
        in.position(discarding ? in.limit() : lineFeed + 1);
        if (failFast ? firstPiece : !discarding) {
            reportTooLong(ctx);
        }
    }

    /** Returns the index in {@code in} of the first unread LF, or -1 if there is none. */
    private int findLineFeed(ByteBuffer in) {
        for (int i = in.position() + searched; i < in.limit(); i++) {
            if (in.get(i) == '\n') {
                searched = 0;
                return i;
            }
        }
        // What is over the limit is about to be discarded.
        searched = discarding || in.remaining() > maxLength ? 0 : in.remaining();
        return -1;
    }

    private void reportTooLong(ChannelHandlerContext ctx) {
        ctx.fireExceptionCaught(new TooLongFrameException("a line is longer than " + maxLength + " bytes"));
    }
}
