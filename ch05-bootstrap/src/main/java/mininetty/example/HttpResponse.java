package mininetty.example;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * A whole response.
 *
 * @param status the code and its phrase, such as "200 OK"
 * @param headers all but those that {@link HttpResponseWriter} adds: Content-Length, Connection and Date
 */
record HttpResponse(String status, Map<String, String> headers, ByteBuffer body) {
    /** Tells a client that has asked first to go ahead and send its body. */
    static final HttpResponse CONTINUE = new HttpResponse("100 Continue", Map.of(), ByteBuffer.allocate(0));

    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";

    static HttpResponse text(String status, String text) {
        return new HttpResponse(status, Map.of("Content-Type", PLAIN_TEXT), StandardCharsets.UTF_8.encode(text + "\n"));
    }

    /** The type keeps a browser from showing as our page what somebody else has sent. */
    static HttpResponse bytes(ByteBuffer body) {
        return new HttpResponse(
                "200 OK",
                Map.of("Content-Type", "application/octet-stream", "X-Content-Type-Options", "nosniff"),
                body);
    }

    /** For a path that exists, asked for with the wrong method. {@code allowed} is like "GET, HEAD". */
    static HttpResponse methodNotAllowed(String allowed) {
        return new HttpResponse("405 Method Not Allowed", Map.of("Allow", allowed), ByteBuffer.allocate(0));
    }
}
