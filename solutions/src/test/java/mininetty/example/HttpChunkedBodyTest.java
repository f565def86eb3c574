package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static mininetty.example.ChunkedBodyDecoder.MAX_LINE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class HttpChunkedBodyTest {
    private static final String END = "<end>";

    @Test
    @DisplayName("chunks are joined, their data may hold any bytes, and the size 0 ends them")
    void joinsChunks() throws HttpRefusal {
        assertThat(decode("0\r\n\r\n")).isEqualTo(END);
        assertThat(decode("2\r\nhi\r\n5\r\n0\r\n\r\n\r\n1\r\n\u00ff\r\n0\r\n\r\n"))
                .isEqualTo("hi0\r\n\r\n\u00ff" + END);
    }

    @Test
    @DisplayName("sizes are hexadecimal, in either case and with any number of leading zeros")
    void readsSizes() throws HttpRefusal {
        String data = "x".repeat(0xab);

        assertThat(decode("0".repeat(30) + "aB\r\n" + data + "\r\n000\r\n\r\n")).isEqualTo(data + END);
    }

    @Test
    @DisplayName("extensions and trailers are ignored")
    void ignoresExtensionsAndTrailers() throws HttpRefusal {
        assertThat(decode("2 ; a=\"b;\u0085\"\r\nhi\r\n0;last\r\nA: 1\r\nB: 2\r\n\r\n"))
                .isEqualTo("hi" + END);
    }

    @Test
    @DisplayName("data is returned before its chunk is complete, however large that is")
    void doesNotWaitForAWholeChunk() throws HttpRefusal {
        assertThat(decode("7fffffffffffffff\r\nsome")).isEqualTo("some");
    }

    @Test
    @DisplayName("the bytes after the body are left for the next request")
    void stopsAtTheEnd() throws HttpRefusal {
        ByteBuffer in = ISO_8859_1.encode("0\r\n\r\nGET");

        assertThat(new ChunkedBodyDecoder().decode(in)).isEqualTo(HttpContent.END);
        assertThat(ISO_8859_1.decode(in).toString()).isEqualTo("GET");
    }

    @Test
    @DisplayName("a size that is not plain hexadecimal, or overflows, is refused")
    void refusesSizes() {
        for (String size : List.of("", "-1", "+1", "0x1", " 1", "1 ", "1 1", "g", ";a")) {
            assertRefused(size + "\r\n", "not a hexadecimal number");
        }
        assertRefused("8000000000000000\r\n", "too large");
        assertRefused("10000000000000001\r\n", "too large");
    }

    @Test
    @DisplayName("data beyond its size is refused, and so is a lone CR or LF")
    void refusesFraming() {
        assertRefused("1\r\nab\r\n", "longer than its size");
        for (String body : List.of("1\n", "1;a\rb\r\n", "1\r\na\n", "0\r\nA: 1\n", "0\r\n\n")) {
            assertRefused(body, "CRLF");
        }
    }

    @Test
    @DisplayName("a line may have 4 KiB; one byte more is refused, even if it never ends")
    void limitsLines() throws HttpRefusal {
        assertThat(decode("0;" + "x".repeat(MAX_LINE_BYTES - 4) + "\r\n\r\n")).isEqualTo(END);
        assertRefused("0;" + "x".repeat(MAX_LINE_BYTES - 1), "4096");
        assertRefused("0\r\n" + "x".repeat(MAX_LINE_BYTES + 1), "4096");
    }

    /** Decodes the text whole, and checks that it gives the same one byte at a time. */
    private static String decode(String text) throws HttpRefusal {
        String whole = decode(text, text.length());
        assertThat(decode(text, 1)).as("one byte at a time").isEqualTo(whole);
        return whole;
    }

    private static String decode(String text, int readSize) throws HttpRefusal {
        ChunkedBodyDecoder decoder = new ChunkedBodyDecoder();
        StringBuilder body = new StringBuilder();
        for (int at = 0; at < text.length(); at += readSize) {
            ByteBuffer in = ISO_8859_1.encode(text.substring(at, at + readSize));
            for (HttpContent piece = decoder.decode(in); piece != null; piece = decoder.decode(in)) {
                if (piece.isEnd()) {
                    return body + END;
                }
                body.append(ISO_8859_1.decode(piece.bytes()));
            }
        }
        return body.toString();
    }

    private static void assertRefused(String text, String reason) {
        for (int readSize : List.of(1, text.length())) {
            assertThatThrownBy(() -> decode(text, readSize), "%s", text)
                    .isInstanceOf(HttpRefusal.class)
                    .hasMessageContaining(reason);
        }
    }
}
