package mininetty.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import mininetty.channel.ChannelHandlerContext;
import mininetty.kit.Supervised;
import mininetty.pipeline.EmbeddedChannel;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class MessageToByteEncoderTest {
    private final EmbeddedChannel channel = new EmbeddedChannel(new ShortText<String>() {});

    /** Encodes up to four characters, and fails after encoding "bad". */
    private static class ShortText<T> extends MessageToByteEncoder<T> {
        ShortText() {}

        ShortText(Class<T> type) {
            super(type);
        }

        @Override
        protected int maxEncodedLength(T message) {
            return 4;
        }

        @Override
        protected void encode(ChannelHandlerContext ctx, T message, ByteBuffer out) throws IOException {
            out.put(message.toString().getBytes(US_ASCII));
            if (message.equals("bad")) {
                throw new IOException("boom");
            }
        }
    }

    @Test
    @DisplayName("a message of the declared type becomes the bytes that were put, and others pass")
    void encodesItsType() {
        channel.writeOutbound("ab", 7, "");

        assertThat(channel.outboundMessages()).containsExactly(US_ASCII.encode("ab"), 7, US_ASCII.encode(""));
    }

    @Test
    @DisplayName("a type that no declaration names has to be given to the constructor")
    void takesItsTypeAsAnArgument() {
        EmbeddedChannel numbers = new EmbeddedChannel(new ShortText<>(Integer.class));

        numbers.writeOutbound("ab", 7);

        assertThat(numbers.outboundMessages()).containsExactly("ab", US_ASCII.encode("7"));
        assertThatThrownBy(ShortText<Integer>::new).hasMessageContaining("pass it to the constructor");
    }

    @Test
    @DisplayName("an exception from encode fails the write, and none of its bytes are sent")
    void failsTheWrite() {
        assertThat(channel.writeAndFlush("bad").cause())
                .isInstanceOf(EncoderException.class)
                .hasCauseInstanceOf(IOException.class);
        assertThat(channel.outboundMessages()).isEmpty();
    }

    @Test
    @DisplayName("a message that does not fit fails its write, and the exception names the method to change")
    void refusesOverflow() {
        assertThat(channel.writeAndFlush("too long").cause())
                .isInstanceOf(EncoderException.class)
                .hasMessageContaining("maxEncodedLength");
        assertThat(channel.outboundMessages()).isEmpty();
    }
}
