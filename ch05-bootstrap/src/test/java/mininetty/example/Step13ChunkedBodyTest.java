package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static mininetty.example.ChunkLineReader.MAX_LINE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.13", title = "Decode a chunked body")
@NotOnNetty("the example servers")
class Step13ChunkedBodyTest {
    private static final String END = "<end>";

    @Test
    @DisplayName("chunks are joined, their data may hold any bytes, and the size 0 ends them")
    void joinsChunks() {
        assertThat(decode("0\r\n\r\n")).isEqualTo(END);
        assertThat(decode("2\r\nhi\r\n5\r\n0\r\n\r\n\r\n1\r\n\u00ff\r\n0\r\n\r\n"))
                .isEqualTo("hi0\r\n\r\n\u00ff" + END);
    }

    @Test
    @DisplayName("sizes are hexadecimal, in either case and with any number of leading zeros")
    void readsSizes() {
        String data = "x".repeat(0xab);

        assertThat(decode("0".repeat(30) + "aB\r\n" + data + "\r\n000\r\n\r\n")).isEqualTo(data + END);
    }

    @Test
    @DisplayName("extensions and trailers are ignored")
    void ignoresExtensionsAndTrailers() {
        assertThat(decode("2 ; a=\"b;\u0085\"\r\nhi\r\n0;last\r\nA: 1\r\nB: 2\r\n\r\n"))
                .isEqualTo("hi" + END);
    }

    @Test
    @DisplayName("data is returned before its chunk is complete, however large that is")
    void doesNotWaitForAWholeChunk() {
        assertThat(decode("7fffffffffffffff\r\nsome")).isEqualTo("some");
    }

    @Test
    @DisplayName("the bytes after the body are left for the next request")
    void stopsAtTheEnd() throws HttpRefusal {
        ByteBuffer in = ISO_8859_1.encode("0\r\n\r\nGET");

        assertThat(new ChunkedBodyDecoder().decode(in)).isEqualTo(HttpContent.END);
        assertThat(ISO_8859_1.decode(in).toString())
                .as("the bytes that are left")
                .isEqualTo("GET");
    }

    @Test
    @DisplayName("a size that is not plain hexadecimal, or overflows, is refused")
    void refusesSizes() {
        for (String size : List.of("", "-1", "+1", "0x1", " 1", "1 ", "1 1", "g", ";a")) {
            assertRefused(size + "\r\n");
        }
        assertRefused("8000000000000000\r\n");
        assertRefused("10000000000000001\r\n");
    }

    @Test
    @DisplayName("data beyond its size is refused, and so is a lone CR or LF")
    void refusesFraming() {
        assertRefused("1\r\nab\r\n");
        for (String body : List.of("1\n", "1;a\rb\r\n", "1\r\na\n", "0\r\nA: 1\n", "0\r\n\n")) {
            assertRefused(body);
        }
    }

    @Test
    @DisplayName("a line may have 4 KiB; one byte more is refused, even if it never ends")
    void limitsLines() {
        assertThat(decode("0;" + "x".repeat(MAX_LINE_BYTES - 4) + "\r\n\r\n")).isEqualTo(END);
        assertRefused("0;" + "x".repeat(MAX_LINE_BYTES - 1));
        assertRefused("0\r\n" + "x".repeat(MAX_LINE_BYTES + 1));
    }

    @Test
    @DisplayName("the HTTP server echoes a chunked body in chunks, and refuses a broken one")
    void servesChunkedBodies() {
        Peer client = new RunningExample(new SlowWork().httpServer()).connect();
        String head = Reply.request("PUT /echo", "Transfer-Encoding: chunked");

        Reply reply = Reply.ask(client, head + "3\r\none\r\n4\r\n two\r\n0\r\n\r\n");

        assertThat(reply.headers()).containsEntry("transfer-encoding", "chunked");
        assertThat(reply.body()).isEqualTo("one two");
        assertThat(Reply.ask(client, head + "not a size\r\n" + Reply.post("smuggled"))
                        .status())
                .as("the status for a broken body")
                .isEqualTo(400);
        client.expectEof();
    }

    /** Decodes the text whole, and checks that it gives the same one byte at a time. */
    private static String decode(String text) {
        String whole = decodeValid(text, text.length());
        assertThat(decodeValid(text, 1)).as("the body, from reads of 1 byte").isEqualTo(whole);
        return whole;
    }

    private static String decodeValid(String text, int readSize) {
        try {
            return decode(text, readSize);
        } catch (HttpRefusal refusal) {
            throw new AssertionError(
                    "A valid body was refused: " + describe(text, readSize) + ": " + refusal.getMessage(), refusal);
        }
    }

    private static String describe(String text, int readSize) {
        String visible = text.replace("\r", "\\r").replace("\n", "\\n");
        return String.format("\"%.60s\", %s", visible, readSize == 1 ? "in reads of 1 byte" : "in one read");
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

    private static void assertRefused(String text) {
        for (int readSize : List.of(1, text.length())) {
            String input = describe(text, readSize);
            Throwable thrown = catchThrowable(() -> decode(text, readSize));
            assertThat(thrown)
                    .withFailMessage("A bad body was accepted: %s", input)
                    .isNotNull();
            assertThat(thrown).as("what is thrown for %s", input).isInstanceOf(HttpRefusal.class);
            assertThat(((HttpRefusal) thrown).response().status())
                    .as("the status for %s", input)
                    .startsWith("400");
        }
    }
}
