package mininetty.example;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads a request line and its headers. It refuses whatever two programs might read differently, because a request
 * that a proxy frames one way and we frame another can smuggle a second one in.
 */
final class HttpHeadParser {
    private static final int MAX_BODY_BYTES = 8 * 1024 * 1024;
    private static final ByteBuffer NO_BODY = ByteBuffer.allocate(0);

    private HttpHeadParser() {}

    /** A request that cannot be served, and after which the connection cannot go on. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        private final String status;

        Refusal(String status, String reason) {
            super(reason, null, false, false);
            this.status = status;
        }

        HttpResponse response() {
            return HttpResponse.text(status, String.valueOf(getMessage()));
        }
    }

    /** Parses lines, which have lost their ends, into a request without a body. */
    static HttpRequest parse(List<String> lines) throws Refusal {
        String[] start = lines.get(0).split(" ", -1);
        if (start.length != 3 || !isToken(start[0]) || start[1].isEmpty() || !isText(start[1])) {
            throw malformed("the request line is not METHOD TARGET VERSION");
        }
        boolean http10 = start[2].equals("HTTP/1.0");
        if (!http10 && !start[2].equals("HTTP/1.1")) {
            throw malformed("the version is not HTTP/1.0 or HTTP/1.1");
        }
        Map<String, String> headers = new HashMap<>();
        for (String line : lines.subList(1, lines.size())) {
            int colon = line.indexOf(':');
            String name = line.substring(0, Math.max(colon, 0));
            if (!isToken(name) || !isText(line)) {
                throw malformed("a header is not NAME: VALUE");
            }
            headers.merge(
                    name.toLowerCase(Locale.ROOT), line.substring(colon + 1).trim(), (a, b) -> a + "," + b);
        }
        return new HttpRequest(start[0], path(start[1]), http10, headers, NO_BODY);
    }

    /** Returns how many bytes of body follow the head. */
    static int bodyLength(HttpRequest head) throws Refusal {
        String stated = head.headers().get("content-length");
        if (head.headers().containsKey("transfer-encoding")) {
            throw stated != null
                    ? malformed("both Content-Length and Transfer-Encoding are given")
                    : new Refusal("501 Not Implemented", "Transfer-Encoding is not supported; send a Content-Length");
        }
        if (stated == null) {
            return 0;
        }
        long length = -1;
        for (String part : stated.split(",", -1)) {
            long value = number(part.trim());
            if (length >= 0 && value != length) {
                throw malformed("the Content-Length headers disagree");
            }
            length = value;
        }
        if (length > MAX_BODY_BYTES) {
            throw new Refusal("413 Content Too Large", "the body is over " + MAX_BODY_BYTES + " bytes");
        }
        return (int) length;
    }

    /** Tells whether the client waits for a "100 Continue" before it sends its body. */
    static boolean expectsContinue(HttpRequest head) throws Refusal {
        String expectation = head.http10() ? null : head.headers().get("expect");
        if (expectation != null && !expectation.equalsIgnoreCase("100-continue")) {
            throw new Refusal("417 Expectation Failed", "the only known expectation is 100-continue");
        }
        return expectation != null;
    }

    private static long number(String digits) throws Refusal {
        if (digits.isEmpty() || !digits.chars().allMatch(c -> c >= '0' && c <= '9')) {
            throw malformed("Content-Length is not a number");
        }
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException huge) {
            return Long.MAX_VALUE;
        }
    }

    /** Drops the query, and the "http://host" that a client may put in front. */
    private static String path(String target) {
        int query = target.indexOf('?');
        String path = query < 0 ? target : target.substring(0, query);
        if (!path.regionMatches(true, 0, "http://", 0, 7)) {
            return path;
        }
        int slash = path.indexOf('/', 7);
        return slash < 0 ? "/" : path.substring(slash);
    }

    private static boolean isToken(String word) {
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c > 'z' ? c != '|' && c != '~' : !Character.isLetterOrDigit(c) && "!#$%&'*+-.^_`".indexOf(c) < 0) {
                return false;
            }
        }
        return !word.isEmpty();
    }

    private static boolean isText(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < ' ' && c != '\t') || c == 0x7f) {
                return false;
            }
        }
        return true;
    }

    private static Refusal malformed(String reason) {
        return new Refusal("400 Bad Request", reason);
    }
}
