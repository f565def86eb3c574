package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What an {@link HttpRequestDecoder} makes of some pieces of a stream. */
final class Decoded {
    private Decoded() {}

    /** Returns the messages, with each finished body as one String, and a refusal as its response. */
    static List<Object> from(String... pieces) {
        HttpRequestDecoder decoder = new HttpRequestDecoder();
        List<Object> decoded = new ArrayList<>();
        StringBuilder body = new StringBuilder();
        try {
            for (String piece : pieces) {
                ByteBuffer in = ByteBuffer.wrap(piece.getBytes(ISO_8859_1));
                for (List<Object> next = decoder.decode(in); !next.isEmpty(); next = decoder.decode(in)) {
                    next.forEach(message -> collect(message, body, decoded));
                }
            }
        } catch (HttpRefusal refusal) {
            decoded.add(refusal.response());
        }
        return decoded;
    }

    private static void collect(Object message, StringBuilder body, List<Object> decoded) {
        if (!(message instanceof HttpContent content)) {
            decoded.add(message);
        } else if (content.isEnd()) {
            decoded.add(body.toString());
            body.setLength(0);
        } else {
            body.append(ISO_8859_1.decode(content.bytes()));
        }
    }
}
