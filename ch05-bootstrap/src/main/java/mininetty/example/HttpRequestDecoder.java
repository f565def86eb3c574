package mininetty.example;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;
import mininetty.codec.ByteToMessageDecoder;
import mininetty.example.HttpHeadParser.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the stream into {@link HttpRequest}s. Where HTTP itself has something to say, it passes on a ready
 * {@link HttpResponse} instead: {@link HttpResponse#CONTINUE}, or a refusal. After a refusal, or a request that ends
 * the connection, it drops all input.
 */
final class HttpRequestDecoder extends ByteToMessageDecoder {
    private static final int MAX_HEAD_BYTES = 16 * 1024;

    private final List<String> lines = new ArrayList<>();

    /** The bytes in {@code lines}, and those after them that are known to hold no LF. */
    private int headBytes;

    private int searched;

    /** The request whose body is awaited, if any. */
    private @Nullable HttpRequest head;

    private int bodyLength;
    private boolean ended;

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
        if (ended) {
            in.position(in.limit());
            return;
        }
        try {
            if (head == null && readLines(in)) {
                head = HttpHeadParser.parse(lines);
                lines.clear();
                headBytes = 0;
                bodyLength = HttpHeadParser.bodyLength(head);
                if (HttpHeadParser.expectsContinue(head) && bodyLength > 0) {
                    out.add(HttpResponse.CONTINUE);
                }
            }
            if (head != null && in.remaining() >= bodyLength) {
                out.add(bodyLength == 0 ? head : head.withBody(in.slice(in.position(), bodyLength)));
                in.position(in.position() + bodyLength);
                ended = !head.keepAlive();
                head = null;
            }
        } catch (Refusal refusal) {
            out.add(refusal.response());
            in.position(in.limit());
            ended = true;
        }
    }

    /** Consumes whole lines into {@code lines}. Returns true at the empty one that ends a head. */
    private boolean readLines(ByteBuffer in) throws Refusal {
        while (searched < in.remaining()) {
            if (++headBytes > MAX_HEAD_BYTES) {
                throw new Refusal(
                        "431 Request Header Fields Too Large", "the head is over " + MAX_HEAD_BYTES + " bytes");
            }
            if (in.get(in.position() + searched++) == '\n') {
                String line = takeLine(in);
                if (!line.isEmpty()) {
                    lines.add(line);
                } else if (!lines.isEmpty()) { // Empty lines between requests are allowed.
                    return true;
                }
            }
        }
        return false;
    }

    private String takeLine(ByteBuffer in) {
        byte[] line = new byte[searched];
        in.get(line);
        searched = 0;
        int end = line.length > 1 && line[line.length - 2] == '\r' ? 2 : 1;
        return new String(line, 0, line.length - end, StandardCharsets.ISO_8859_1);
    }
}
