package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Decoding.messagesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import mininetty.codec.LengthFieldPrepender;
import mininetty.kit.Contract;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The codecs' given code. It is in this package because the exercises' fixtures are. */
@Supervised
class CodecEdgesTest {
    /** Its length is 0x4000, or in octal escapes, "\100\0". */
    private static final String LARGE = "x".repeat(16_384);

    @Test
    @DisplayName("a decoder neither moves nor overwrites the buffer that it is given")
    @Contract("P13")
    void leavesItsInputAlone() {
        ByteBuffer first = bytes("_a???").position(1).limit(2);
        EmbeddedChannel channel = embedded(new Decoding.Triples());

        channel.writeInbound(first, bytes("bc"));

        assertThat(messagesOf(channel)).containsExactly("abc");
        assertThat(first.position()).isOne();
        assertThat(text(first.clear())).isEqualTo("_a???");
    }

    @Test
    @DisplayName("a decoder takes read-only and empty buffers")
    @Contract("P13")
    void takesAnyBuffer() {
        EmbeddedChannel channel = embedded(new Decoding.Triples());

        channel.writeInbound(
                bytes("a").asReadOnlyBuffer(), bytes(""), bytes("bc").asReadOnlyBuffer());

        assertThat(messagesOf(channel)).containsExactly("abc");
    }

    @Test
    @DisplayName("the prepender does not copy a large body")
    void passesLargeBodyOn() {
        ByteBuffer body = bytes(LARGE);
        EmbeddedChannel channel = embedded(new LengthFieldPrepender(2));

        channel.writeOutbound(body);
        body.put(0, (byte) '!');

        assertThat(text(channel.readOutbound())).isEqualTo("\100\0");
        assertThat(text(channel.readOutbound()))
                .as("the body, changed after the write")
                .isEqualTo("!" + LARGE.substring(1));
    }
}
