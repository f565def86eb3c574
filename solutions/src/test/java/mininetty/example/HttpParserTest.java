package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class HttpParserTest {
    private static final String NEXT = "GET /next HTTP/1.1\r\n\r\n";
    private static final int MAX_HEAD = 16 * 1024;
    private static final int MAX_BODY = 8 * 1024 * 1024;

    @Test
    @DisplayName("header names lose their case, values their padding, and repeats are joined")
    void readsARequest() {
        HttpRequest request = only("POST /echo HTTP/1.1\r\nA: 1\r\na:\t2 \r\nEmpty:\r\nCONTENT-length: 2\r\n\r\nhi");

        Map<String, String> headers = Map.of("a", "1,2", "empty", "", "content-length", "2");
        assertThat(request).isEqualTo(new HttpRequest("POST", "/echo", false, headers, ISO_8859_1.encode("hi")));
    }

    @Test
    @DisplayName("bare LFs, and empty lines before a request, are taken")
    void isLenientWhereThatIsSafe() {
        assertThat(only("\r\n\nGET / HTTP/1.1\nA: 1\n\n")).isEqualTo(only("GET / HTTP/1.1\r\nA: 1\r\n\r\n"));
    }

    @Test
    @DisplayName("the path has no query, scheme or host")
    void findsThePath() {
        Map.of(
                        "/a?b=/c",
                        "/a",
                        "http://localhost:80/a?b",
                        "/a",
                        "HTTP://localhost",
                        "/",
                        "http://localhost?/a",
                        "/",
                        "*",
                        "*")
                .forEach((target, path) -> assertThat(
                                only("GET " + target + " HTTP/1.1\r\n\r\n").path())
                        .as(target)
                        .isEqualTo(path));
    }

    @Test
    @DisplayName("input after a request that ends the connection is dropped")
    void keepAlive() {
        assertThat(Decoded.from("GET / HTTP/1.1\r\n\r\n" + NEXT)).hasSize(2);
        assertThat(Decoded.from("GET / HTTP/1.1\r\nConnection: closed\r\n\r\n" + NEXT))
                .hasSize(2);
        assertThat(Decoded.from("GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n" + NEXT))
                .hasSize(2);
        assertThat(Decoded.from("GET / HTTP/1.0\r\n\r\n" + NEXT, NEXT)).hasSize(1);
        assertThat(Decoded.from("GET / HTTP/1.1\r\nConnection: keep-alive, CLOSE\r\n\r\n" + NEXT, NEXT))
                .hasSize(1);
    }

    @Test
    @DisplayName("a request that the stream ends in yields nothing")
    void dropsAnUnfinishedRequest() {
        assertThat(Decoded.from("GET / HTTP/1.1\r\nA: 1\r\n")).isEmpty();
        assertThat(Decoded.from(post("Content-Length: 5") + "four")).isEmpty();
    }

    @Test
    @DisplayName("100 Continue is sent only to an HTTP/1.1 client that has a body to send")
    void expectContinue() {
        assertThat(Decoded.from(post("Expect: 100-Continue\r\nContent-Length: 1")))
                .containsExactly(HttpResponse.CONTINUE);
        assertThat(only(post("Expect: 100-continue")).method()).isEqualTo("POST");
        assertThat(Decoded.from("POST / HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n"))
                .isEmpty();
    }

    @Test
    @DisplayName("a malformed request line is 400")
    void refusesRequestLines() {
        for (String line : List.of(
                "GET",
                "GET /",
                "GET  HTTP/1.1",
                "GET  / HTTP/1.1",
                " / HTTP/1.1",
                "GET / HTTP/1.1 ",
                "GET /a b HTTP/1.1",
                "G(T / HTTP/1.1",
                "G\u00c9T / HTTP/1.1",
                "GET /\0 HTTP/1.1",
                "GET /\r HTTP/1.1",
                "GET\t/\tHTTP/1.1")) {
            assertRefused(line + "\r\n\r\n", 400, "request line");
        }
    }

    @Test
    @DisplayName("an unknown version is 400")
    void refusesVersions() {
        for (String version : List.of("HTTP/2.0", "HTTP/0.9", "http/1.1", "HTTP/1.10", "HTTP/1.1\r", "")) {
            assertRefused("GET / " + version + "\r\n\r\n", 400, "version");
        }
    }

    @Test
    @DisplayName("a malformed header is 400, and so is a folded one")
    void refusesHeaders() {
        for (String header : List.of(
                "NoColon",
                ": nameless",
                "Content-Length : 1",
                " Content-Length: 1",
                "A: 1\r\n folded",
                "A: 1\rB: 2",
                "A: \0",
                "A: \u007f",
                "A{: 1",
                "\u00e9: 1",
                " ")) {
            assertRefused(post(header), 400, "NAME: VALUE");
        }
    }

    @Test
    @DisplayName("a length that is not plain digits is 400")
    void refusesBadLengths() {
        for (String length : List.of("", "-1", "+1", "0x10", "1.0", "1 1", "1,", "\u00b2")) {
            assertRefused(post("Content-Length: " + length), 400, "not a number");
        }
    }

    @Test
    @DisplayName("lengths that disagree are 400, and lengths that agree are one")
    void refusesConflictingLengths() {
        assertRefused(post("Content-Length: 1\r\ncontent-length: 2"), 400, "disagree");
        assertRefused(post("Content-Length: 0, 1"), 400, "disagree");
        assertThat(only(post("Content-Length: 2\r\nContent-Length: 02") + "hi")
                        .body()
                        .remaining())
                .isEqualTo(2);
    }

    @Test
    @DisplayName("any transfer encoding is 501, and beside a length it is 400")
    void refusesTransferEncodings() {
        assertRefused(post("Transfer-Encoding: chunked"), 501, "Transfer-Encoding");
        assertRefused(post("transfer-encoding: identity"), 501, "Transfer-Encoding");
        assertRefused(post("Content-Length: 1\r\nTransfer-Encoding: chunked"), 400, "both");
    }

    @Test
    @DisplayName("an unknown expectation is 417")
    void refusesExpectations() {
        assertRefused(post("Expect: miracles"), 417, "100-continue");
    }

    @Test
    @DisplayName("a body may have 8 MiB; more is 413, before any of it has come and without a 100 Continue")
    void limitsTheBody() {
        assertThat(only(post("Content-Length: " + MAX_BODY) + "x".repeat(MAX_BODY))
                        .body()
                        .remaining())
                .isEqualTo(MAX_BODY);
        for (String length : List.of(String.valueOf(MAX_BODY + 1), String.valueOf((1L << 32) + 1), "9".repeat(30))) {
            assertRefused(post("Expect: 100-continue\r\nContent-Length: " + length), 413, "8388608");
        }
    }

    @Test
    @DisplayName("each head may have 16 KiB; more is 431, whether or not a line ever ends")
    void limitsTheHead() {
        String filler = "A: " + "x".repeat(MAX_HEAD - post("A: ").length());

        assertThat(Decoded.from(post(filler).repeat(2))).hasSize(2).hasOnlyElementsOfType(HttpRequest.class);
        assertRefused(post(filler + "x"), 431, "16384");
        assertRefused(post("A: 1\r\n".repeat(3000) + "A: 1"), 431, "16384");
        assertRefused("\r\n".repeat(MAX_HEAD), 431, "16384");
        assertThat(Decoded.from("x".repeat(MAX_HEAD + 1))).singleElement().isInstanceOf(HttpResponse.class);
    }

    private static String post(String headers) {
        return "POST / HTTP/1.1\r\n" + headers + "\r\n\r\n";
    }

    private static HttpRequest only(String stream) {
        List<Object> messages = Decoded.from(stream);
        assertThat(messages).singleElement().isInstanceOf(HttpRequest.class);
        return (HttpRequest) messages.get(0);
    }

    /** Also checks that a request before it gets through, and none after it. */
    private static void assertRefused(String request, int status, String reason) {
        List<Object> messages = Decoded.from(NEXT + request + NEXT, NEXT);

        assertThat(messages).as("%s", request).hasExactlyElementsOfTypes(HttpRequest.class, HttpResponse.class);
        HttpResponse refusal = (HttpResponse) messages.get(1);
        assertThat(refusal.status()).as("%s", request).startsWith(status + " ");
        assertThat(UTF_8.decode(refusal.body()).toString()).as("%s", request).contains(reason);
    }
}
