package mininetty.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Label;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class HttpSplitPropertiesTest {
    /** A piece of a stream, with the number of messages that it yields and whether the decoder goes on after it. */
    record Part(String text, int messages, boolean isLast) {}

    @Property(seed = "5", tries = 200)
    @Label("any split of an HTTP stream decodes alike")
    void anySplitDecodesAlike(
            @ForAll("streams") List<Part> parts,
            @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 1, max = 40) Integer> pieceSizes) {
        String stream = String.join("", parts.stream().map(Part::text).toList());
        List<String> pieces = new ArrayList<>();
        for (int at = 0; at < stream.length(); ) {
            int end = Math.min(stream.length(), at + pieceSizes.get(pieces.size() % pieceSizes.size()));
            pieces.add(stream.substring(at, end));
            at = end;
        }

        assertThat(Decoded.from(pieces.toArray(String[]::new)))
                .hasSize(messagesIn(parts))
                .isEqualTo(Decoded.from(stream));
    }

    @Provide
    Arbitrary<List<Part>> streams() {
        Arbitrary<String> bodies = Arbitraries.strings()
                .withChars("\r\n GET/:\u00ff")
                .ofMinLength(1)
                .ofMaxLength(60);
        Arbitrary<Part> posts = Combinators.combine(bodies, Arbitraries.of("\r\n", "\n"), Arbitraries.of(true, false))
                .as(HttpSplitPropertiesTest::post);
        Arbitrary<Part> uploads = bodies.list().ofMaxSize(3).map(HttpSplitPropertiesTest::chunkedPut);
        Arbitrary<Part> others = Arbitraries.of(
                new Part("GET /a?b HTTP/1.1\r\nHost: localhost\r\n\r\n", 2, false),
                new Part("HEAD / HTTP/1.0\nConnection: keep-alive\n\n", 2, false),
                new Part("\r\n", 0, false),
                new Part("GET / HTTP/1.1\r\n\r\n", 1, true),
                new Part("POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nx\r\n", 1, true),
                new Part("GET / HTTP/1.1\r\nA: 1\rB: 2\r\n\r\n", 1, true),
                new Part("GET /" + "x".repeat(16 * 1024), 1, true));
        return Arbitraries.oneOf(List.of(posts, uploads, others)).list().ofMaxSize(6);
    }

    private static Part post(String body, String lineEnd, boolean asksFirst) {
        String expect = asksFirst ? "Expect: 100-continue\n" : "";
        String head = "POST /echo HTTP/1.1\nHost: a\n" + expect + "Content-Length: " + body.length() + "\n\n";
        return new Part(head.replace("\n", lineEnd) + body, asksFirst ? 3 : 2, false);
    }

    private static Part chunkedPut(List<String> chunks) {
        StringBuilder text = new StringBuilder("PUT /echo HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n");
        chunks.forEach(chunk -> text.append(Integer.toHexString(chunk.length()) + ";a=b\r\n" + chunk + "\r\n"));
        return new Part(text + "0\r\nTrailer: 1\r\n\r\n", 2, false);
    }

    private static int messagesIn(List<Part> parts) {
        int count = 0;
        for (Part part : parts) {
            count += part.messages();
            if (part.isLast()) {
                break;
            }
        }
        return count;
    }
}
