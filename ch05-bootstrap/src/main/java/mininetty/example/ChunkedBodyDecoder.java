package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;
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
 *
 * <p>Spaces and tabs may stand before a semicolon, and nowhere else around a size.
 */
final class ChunkedBodyDecoder {
    // TODO 5.13: Choose how to remember where in the body you are.

    /**
     * Returns the next piece of the body, or null if {@code in} is used up before there is one. The body is the same
     * however its bytes are split between calls. Data is returned as it arrives, without waiting for the rest of its
     * chunk. The last piece is {@link HttpContent#END}, and the bytes after the body stay in {@code in}.
     *
     * @throws HttpRefusal a bad request: if a size is anything but hexadecimal digits or does not fit in a long, if a
     *     chunk is longer than its size, or for a line that a {@link ChunkLineReader} refuses
     */
    @Nullable
    HttpContent decode(ByteBuffer in) throws HttpRefusal {
        throw todo("5.13");
    }
}
