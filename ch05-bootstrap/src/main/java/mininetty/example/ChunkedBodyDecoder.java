package mininetty.example;

import static mininetty.example.HttpRefusal.badRequest;

import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one body that is sent in chunks (RFC 9112, section 7.1). Every line ends with CRLF.
 *
 * <pre>
 * 5;name=value   a chunk's size in hexadecimal, and perhaps extensions, which are ignored
 * hello          that many bytes of any kind, and then CRLF
 * 0              the size 0 ends the data
 * Name: value    any number of trailers, which are ignored
 *                an empty line
 * </pre>
 */
final class ChunkedBodyDecoder {
    static final int MAX_LINE_BYTES = 4 * 1024;

    private static final Pattern LINE = Pattern.compile("[\t\\P{Cntrl}]*\r\n");
    private static final Pattern SIZE = Pattern.compile("(?s)(\\p{XDigit}+)(?:[ \t]*;.*)?");

    private enum Line {
        SIZE,
        END_OF_CHUNK,
        TRAILER
    }

    private final StringBuilder partialLine = new StringBuilder();
    private Line nextLine = Line.SIZE;
    private long bytesLeftInChunk;

    /**
     * Returns the next piece of the body, or null if {@code in} is used up before there is one. Data is returned as it
     * arrives, without waiting for the rest of its chunk. The last piece is {@link HttpContent#END}, and the bytes after
     * the body stay in {@code in}.
     *
     * @throws HttpRefusal if the framing is wrong, a size does not fit in a long, or a line with its CRLF is longer than
     *     {@link #MAX_LINE_BYTES}
     */
    @Nullable
    HttpContent decode(ByteBuffer in) throws HttpRefusal {
        while (in.hasRemaining()) {
            if (bytesLeftInChunk > 0) {
                HttpContent piece = HttpContent.take(in, bytesLeftInChunk);
                bytesLeftInChunk -= piece.length();
                return piece;
            }
            String line = readLine(in);
            if (line == null) {
                return null;
            } else if (nextLine == Line.SIZE) {
                bytesLeftInChunk = size(line);
                nextLine = bytesLeftInChunk > 0 ? Line.END_OF_CHUNK : Line.TRAILER;
            } else if (nextLine == Line.END_OF_CHUNK) {
                if (!line.isEmpty()) {
                    throw badRequest("a chunk is longer than its size");
                }
                nextLine = Line.SIZE;
            } else if (line.isEmpty()) {
                return HttpContent.END;
            }
        }
        return null;
    }

    /** Returns a line without its CRLF, or null if its end is yet to come. */
    private @Nullable String readLine(ByteBuffer in) throws HttpRefusal {
        while (in.hasRemaining()) {
            char next = (char) Byte.toUnsignedInt(in.get());
            if (partialLine.append(next).length() > MAX_LINE_BYTES) {
                throw badRequest("a line of the chunked body is over " + MAX_LINE_BYTES + " bytes");
            }
            if (next == '\n') {
                // Programs disagree on what a lone CR or LF means here, and so on where the body ends.
                if (!LINE.matcher(partialLine).matches()) {
                    throw badRequest("a line of the chunked body is not text followed by CRLF");
                }
                String line = partialLine.substring(0, partialLine.length() - 2);
                partialLine.setLength(0);
                return line;
            }
        }
        return null;
    }

    private static long size(String line) throws HttpRefusal {
        Matcher size = SIZE.matcher(line);
        if (!size.matches()) {
            throw badRequest("a chunk's size is not a hexadecimal number");
        }
        try {
            return Long.parseLong(size.group(1), 16);
        } catch (NumberFormatException overflow) {
            throw badRequest("a chunk's size is too large");
        }
    }
}
