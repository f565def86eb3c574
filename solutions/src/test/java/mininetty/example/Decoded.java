package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.pipeline.EmbeddedChannel;

/** What an {@link HttpRequestDecoder} makes of some pieces of a stream. */
final class Decoded {
    private Decoded() {}

    /** Returns the messages only after the last piece, so that it shows if later bytes have overwritten a body. */
    static List<Object> from(String... pieces) {
        EmbeddedChannel channel = new EmbeddedChannel(new HttpRequestDecoder());
        for (String piece : pieces) {
            channel.writeInbound(ByteBuffer.wrap(piece.getBytes(ISO_8859_1)));
        }
        channel.finish();
        return List.copyOf(channel.inboundMessages());
    }
}
