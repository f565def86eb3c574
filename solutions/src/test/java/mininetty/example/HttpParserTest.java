package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static mininetty.example.HttpRequestDecoder.Expectation.CONTINUE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class HttpParserTest {
    private static final String NEXT = get("/next");
    private static final int MAX_HEAD = 16 * 1024;

    @Test
    @DisplayName("header names may have any case, and values any padding")
    void readsARequest() {
        assertThat(Decoded.from(
                        "POST /echo HTTP/1.1\r\nhOsT:a\r\nEmpty:\r\nA: \u0085\u00ff\r\nCONTENT-length:\t2 \r\n\r\nhi"))
                .containsExactly(new HttpRequest("POST", "/echo", false, true, false, 2), "hi");
    }

    @Test
    @DisplayName("one call decodes one request, and leaves the others as bytes")
    void decodesOnlyWhatIsAskedFor() throws HttpRefusal {
        ByteBuffer in = UTF_8.encode(NEXT.repeat(1000));

        assertThat(new HttpRequestDecoder().decode(in)).containsExactly(only(NEXT), HttpContent.END);
        assertThat(in.remaining()).isEqualTo(999 * NEXT.length());
    }

    @Test
    @DisplayName("bare LFs in a head, empty lines before it, and a later minor version are taken")
    void isLenientWhereThatIsSafe() {
        assertThat(only("\r\n\nGET /next HTTP/1.1\nHost: a\n\n")).isEqualTo(only(NEXT));
        assertThat(only("GET /next HTTP/1.2\r\nHost: a\r\n\r\n")).isEqualTo(only(NEXT));
    }

    @Test
    @DisplayName("the path has no query, scheme or host")
    void findsThePath() {
        Map<String, String> paths =
                Map.of("/a?b=/c", "/a", "http://localhost:80/a?b", "/a", "HTTP://[::1]", "/", "http://b?/a", "/");

        paths.forEach((target, path) ->
                assertThat(only(get(target)).path()).as(target).isEqualTo(path));
        assertThat(only("OPTIONS * HTTP/1.1\r\nHost: a\r\n\r\n").path()).isEqualTo("*");
    }

    @Test
    @DisplayName("a target with no host, a user or another scheme is 400, and CONNECT is 501")
    void refusesTargets() {
        for (String target : List.of("*", "a", "?a", "http:///", "http://:80/", "http://me@a/", "https://a/")) {
            assertRefused(get(target), 400, "target");
        }
        assertRefused("CONNECT a: HTTP/1.1\r\nHost: a\r\n\r\n", 501, "not a proxy");
    }

    @Test
    @DisplayName("a Host that is missing, repeated or invalid is 400; HTTP/1.0 needs none")
    void checksTheHost() {
        assertRefused("GET / HTTP/1.1\r\n\r\n", 400, "Host");
        assertRefused("GET http://a/ HTTP/1.1\r\n\r\n", 400, "Host");
        for (String host : List.of("a\r\nHost: a", "\r\nhost:", "a b", "a/b", "me@a", "a:b", "[::1", "%zz", "\u00e9")) {
            assertRefused("GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n", 400, "Host");
            assertRefused("GET / HTTP/1.0\r\nHost: " + host + "\r\n\r\n", 400, "Host");
        }
        for (String host : List.of("", "a_b.c-d:8080", "127.0.0.1", "[::1]:80", "%41")) {
            assertThat(only("GET /next HTTP/1.1\r\nHost: " + host + "\r\n\r\n")).isEqualTo(only(NEXT));
        }
        assertThat(only("GET / HTTP/1.0\r\n\r\n").http10()).isTrue();
    }

    @Test
    @DisplayName("HTTP/1.1 keeps alive unless asked to close, and HTTP/1.0 only if asked")
    void keepAlive() {
        assertThat(only(NEXT).keepAlive()).isTrue();
        assertThat(only(post("Connection: closed")).keepAlive()).isTrue();
        assertThat(only(post("Connection: keep-alive,, CLOSE")).keepAlive()).isFalse();
        assertThat(only("GET / HTTP/1.0\r\n\r\n").keepAlive()).isFalse();
        assertThat(only("GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n").keepAlive())
                .isTrue();
    }

    @Test
    @DisplayName("an unfinished head yields nothing, and an unfinished body has no end")
    void waitsForTheRest() {
        assertThat(Decoded.from("GET / HTTP/1.1\r\nA: 1\r\n")).isEmpty();
        assertThat(Decoded.from(post("Content-Length: 5") + "four")).hasExactlyElementsOfTypes(HttpRequest.class);
    }

    @Test
    @DisplayName("100 Continue is sent only to an HTTP/1.1 client that has a body to send")
    void expectContinue() {
        assertThat(Decoded.from(post("Expect: 100-Continue,\r\nContent-Length: 1")))
                .containsExactly(CONTINUE);
        assertThat(Decoded.from(post("Expect: 100-continue\r\nTransfer-Encoding: chunked")))
                .containsExactly(CONTINUE);
        assertThat(only(post("Expect: 100-continue")).method()).isEqualTo("POST");
        assertThat(Decoded.from("POST / HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n"))
                .isEmpty();
        assertRefused(post("Expect: miracles"), 417, "100-continue");
    }

    @Test
    @DisplayName("a malformed request line is 400, and another major version 505")
    void refusesRequestLines() {
        for (String line : List.of(
                "GET",
                "GET /",
                "GET / ",
                "GET  HTTP/1.1",
                "GET  / HTTP/1.1",
                " / HTTP/1.1",
                "\rGET / HTTP/1.1",
                "GET / HTTP/1.1 ",
                "GET /a b HTTP/1.1",
                "GET /a\tb HTTP/1.1",
                "G(T / HTTP/1.1",
                "G\u00c9T / HTTP/1.1",
                "GET /\0 HTTP/1.1",
                "GET /\r HTTP/1.1",
                "GET\t/\tHTTP/1.1",
                "GET / http/1.1",
                "GET / HTTP/1.10",
                "GET / HTTP/1.1\r")) {
            assertRefused(line + "\r\nHost: a\r\n\r\n", 400, "request line");
        }
        assertRefused("GET / HTTP/2.0\r\n\r\n", 505, "version");
        assertRefused("GET / HTTP/0.9\r\n\r\n", 505, "version");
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
    @DisplayName("a length that is not plain digits is 400, and so are lengths that disagree")
    void refusesBadLengths() {
        for (String length :
                List.of("", "-1", "+1", "0x10", "1.0", "1 1", "\u00b2", "0, 1", "1\r\ncontent-length: 2")) {
            assertRefused(post("Content-Length: " + length), 400, "not one number");
        }
        assertThat(Decoded.from(post("Content-Length: 2\r\nContent-Length: 2") + "hi"))
                .endsWith("hi");
    }

    @Test
    @DisplayName("a length may be any long; more is 413, without a 100 Continue")
    void doesNotOverflow() {
        assertThat(Decoded.from(post("Content-Length: " + Long.MAX_VALUE) + "x"))
                .containsExactly(new HttpRequest("POST", "/", false, true, false, Long.MAX_VALUE));
        assertRefused(post("Expect: 100-continue\r\nContent-Length: " + "9".repeat(30)), 413, "Content-Length");
    }

    @Test
    @DisplayName("chunked is the one transfer coding, and only where nothing else could frame the body")
    void checksTransferEncodings() {
        assertThat(Decoded.from(post("Transfer-Encoding: , Chunked,") + "2\r\nhi\r\n0\r\n\r\n" + NEXT))
                .containsExactly(
                        new HttpRequest("POST", "/", false, true, false, HttpRequest.CHUNKED), "hi", only(NEXT), "");
        for (String codings : List.of("", "identity", "chunked, gzip", "chunked, chunked", "chunked;a=b")) {
            assertRefused(post("Transfer-Encoding: " + codings), 400, "must end with chunked");
        }
        assertRefused(post("Transfer-Encoding: gzip, chunked"), 501, "Transfer-Encoding");
        assertRefused(post("Content-Length: 1\r\nTransfer-Encoding: chunked"), 400, "with Content-Length");
        assertRefused("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n", 400, "HTTP/1.0");
    }

    @Test
    @DisplayName("each head may have 16 KiB; more is 431, or 414 if its first line has not ended")
    void limitsTheHead() {
        String filler = "A: " + "x".repeat(MAX_HEAD - post("A: ").length());

        assertThat(Decoded.from(post(filler).repeat(2))).hasSize(4).doesNotHaveAnyElementsOfTypes(HttpResponse.class);
        assertThat(only(get("/" + "x".repeat(8000))).path()).hasSize(8001);
        assertRefused(post(filler + "x"), 431, "16384");
        assertRefused(post("A: 1\r\n".repeat(3000) + "A: 1"), 431, "16384");
        assertRefused(get("/" + "x".repeat(MAX_HEAD)), 414, "16384");
        assertRefused("\r\n".repeat(MAX_HEAD), 414, "16384");
    }

    private static String get(String target) {
        return "GET " + target + " HTTP/1.1\r\nHost: a\r\n\r\n";
    }

    private static String post(String headers) {
        return "POST / HTTP/1.1\r\nHost: a\r\n" + headers + "\r\n\r\n";
    }

    private static HttpRequest only(String stream) {
        List<Object> messages = Decoded.from(stream);
        assertThat(messages).as("%s", stream).hasExactlyElementsOfTypes(HttpRequest.class, String.class);
        return (HttpRequest) messages.get(0);
    }

    /** Also checks that a request before it gets through. */
    private static void assertRefused(String request, int status, String reason) {
        List<Object> messages = Decoded.from(NEXT + request + NEXT);

        assertThat(messages)
                .as("%s", request)
                .hasExactlyElementsOfTypes(HttpRequest.class, String.class, HttpResponse.class);
        HttpResponse refusal = (HttpResponse) messages.get(2);
        assertThat(refusal.status()).as("%s", request).startsWith(status + " ");
        assertThat(UTF_8.decode(requireNonNull(refusal.body())).toString())
                .as("%s", request)
                .contains(reason);
    }
}
