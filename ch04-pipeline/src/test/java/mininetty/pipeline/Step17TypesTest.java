package mininetty.pipeline;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import mininetty.channel.ChannelHandlerContext;
import mininetty.codec.EncoderException;
import mininetty.codec.MessageToByteEncoder;
import mininetty.codec.StringDecoder;
import mininetty.codec.StringEncoder;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.17", title = "Convert messages by type")
@NotOnNetty("maxEncodedLength, and views of a ByteBuffer")
class Step17TypesTest {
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
            if (message.equals("own")) {
                throw new EncoderException("own");
            }
            if (message.equals("bad")) {
                throw new IOException("boom");
            }
        }
    }

    @Test
    @DisplayName("a message of the declared type becomes the bytes that were put, and others pass")
    void encodesItsType() {
        channel.writeOutbound("ab", 7, "");

        assertThat(channel.outboundMessages())
                .map(Ch04Fixtures::text)
                .as("each message, between its position and its limit")
                .containsExactly("ab", "7", "");
        assertThat(channel.outboundMessages()).first().isInstanceOf(ByteBuffer.class);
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
        assertThat(channel.writeAndFlush("own").cause())
                .as("an EncoderException is not wrapped")
                .hasNoCause();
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

    @Test
    @DisplayName("the string codecs use their charset on any kind of buffer, and pass other messages on")
    void convertsStrings() {
        EmbeddedChannel channel = embedded(new StringDecoder(UTF_16BE), new StringEncoder(UTF_16BE));

        channel.writeInbound(
                bytes("___\0a").position(2).slice().position(1), bytes("\0b").asReadOnlyBuffer(), 1);
        channel.writeOutbound(CharBuffer.wrap("c"), 2);

        assertThat(channel.inboundMessages()).containsExactly("a", "b", 1);
        assertThat(channel.outboundMessages()).containsExactly(bytes("\0c"), 2);
    }

    @Test
    @DisplayName("a SimpleChannelInboundHandler keeps the messages of its type, and passes the others on")
    void takesItsType() {
        Events events = new Events();
        EmbeddedChannel numbers = embedded(new SimpleChannelInboundHandler<Number>() {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, Number message) {
                events.add("took " + message);
            }
        });

        numbers.writeInbound(1, "text");

        assertThat(events).containsExactly("took 1");
        assertThat(numbers.inboundMessages()).as("what was passed on").containsExactly("text");
    }
}
