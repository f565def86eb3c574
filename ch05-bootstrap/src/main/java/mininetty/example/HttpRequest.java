package mininetty.example;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/**
 * A whole request.
 *
 * @param path the target without its query
 * @param headers by lower-case name; repeated headers are joined with commas
 */
record HttpRequest(String method, String path, boolean http10, Map<String, String> headers, ByteBuffer body) {
    /** Tells whether the connection stays open after the response: in HTTP/1.1 unless asked, in 1.0 only if asked. */
    boolean keepAlive() {
        return !hasConnectionOption("close") && (!http10 || hasConnectionOption("keep-alive"));
    }

    private boolean hasConnectionOption(String wanted) {
        String options = headers.get("connection");
        return options != null
                && Arrays.stream(options.split(",")).anyMatch(o -> o.strip().equalsIgnoreCase(wanted));
    }

    HttpRequest withBody(ByteBuffer content) {
        return new HttpRequest(method, path, http10, headers, content);
    }
}
