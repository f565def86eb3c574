package mininetty.example;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import org.jspecify.annotations.Nullable;

/** Writes a response as bytes. Any thread may use it. */
final class HttpResponseWriter {
    /** A large body goes in pieces, so that a client that is slowly reading it does not look idle. */
    private static final int PIECE_BYTES = 64 * 1024;

    private static final DateTimeFormatter DATE_FORMAT = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private static volatile Stamp lastStamp = new Stamp(-1, "");

    private record Stamp(long second, String text) {}

    private HttpResponseWriter() {}

    /** Writes without flushing. {@code request} is null if it was refused, and then the connection will close. */
    static void write(
            ChannelHandlerContext ctx, @Nullable HttpRequest request, HttpResponse response, ChannelPromise promise) {
        ByteBuffer body = response.body();
        ByteBuffer piece = ByteBuffer.wrap(head(request, response).getBytes(StandardCharsets.ISO_8859_1));
        if (request == null || !request.method().equals("HEAD")) {
            for (int at = body.position(); at < body.limit(); at += PIECE_BYTES) {
                ctx.write(piece);
                piece = body.slice(at, Math.min(PIECE_BYTES, body.limit() - at));
            }
        }
        ctx.write(piece, promise);
    }

    private static String head(@Nullable HttpRequest request, HttpResponse response) {
        StringBuilder head = new StringBuilder(192).append("HTTP/1.1 ").append(response.status());
        if (!response.equals(HttpResponse.CONTINUE)) {
            response.headers()
                    .forEach((name, value) ->
                            head.append("\r\n").append(name).append(": ").append(value));
            head.append("\r\nContent-Length: ").append(response.body().remaining());
            head.append("\r\nDate: ").append(now());
            if (request == null || !request.keepAlive()) {
                head.append("\r\nConnection: close");
            } else if (request.http10()) {
                head.append("\r\nConnection: keep-alive");
            }
        }
        return head.append("\r\n\r\n").toString();
    }

    private static String now() {
        long second = System.currentTimeMillis() / 1000;
        Stamp stamp = lastStamp;
        if (stamp.second != second) {
            stamp = new Stamp(second, DATE_FORMAT.format(Instant.ofEpochSecond(second)));
            lastStamp = stamp;
        }
        return stamp.text;
    }
}
