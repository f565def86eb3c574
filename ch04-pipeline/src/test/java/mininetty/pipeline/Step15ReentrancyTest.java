package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Decoding.decoder;
import static mininetty.pipeline.Decoding.feed;
import static mininetty.pipeline.Decoding.messagesOf;
import static mininetty.pipeline.Handlers.onRead;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.15", title = "Switch protocols during a read")
class Step15ReentrancyTest {

    @Test
    @DisplayName("a decoder that replaces itself inside decode gives the rest to its successor, after its own message")
    @Contract({"P15", "P7"})
    void switchesProtocol() {
        EmbeddedChannel channel = embedded(decoder((ctx, in, out) -> {
            ctx.pipeline().replace(ctx.name(), "triples", new Decoding.Triples());
            out.add("version " + take(in, 1));
        }));

        assertThat(feed(channel, "2abcd", "ef")).containsExactly("version 2", "abc", "def");
    }

    @Test
    @DisplayName("a later handler may remove the decoder on seeing a message")
    @Contract("P15")
    void removedByLaterHandler() {
        EmbeddedChannel channel = embedded(new Decoding.Triples(), onRead((ctx, message) -> {
            ctx.fireChannelRead(message);
            if (message.equals("RAW")) {
                ctx.pipeline().remove(Decoding.Triples.class);
            }
        }));

        assertThat(feed(channel, "abcRAWrest of it")).containsExactly("abc", "RAW", "rest of it");
    }

    @Test
    @DisplayName("bytes fed in from inside a decoder's own call are decoded once, and after the others")
    @Contract("P13")
    @NotOnNetty("a queue for calls from inside decode")
    void survivesReentrantReads() {
        EmbeddedChannel channel = embedded(decoder((ctx, in, out) -> {
            if (text(in).startsWith("a")) {
                ctx.pipeline().fireChannelRead(bytes("d")).fireChannelRead(bytes("e"));
            }
            out.add(take(in, 1));
        }));

        assertThat(feed(channel, "abc")).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    @DisplayName("a decoder that leaves at the end of the stream hands over only what it has not consumed")
    @Contract("P15")
    @NotOnNetty("a queue for calls from inside decode")
    void removedAtTheEnd() {
        EmbeddedChannel channel = embedded(new Decoding.Triples() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                ctx.pipeline().remove(this);
                out.add("last " + take(in, 1));
            }

            @Override
            protected void handlerRemoved0(ChannelHandlerContext ctx) {
                ctx.fireChannelRead("gone");
            }
        });
        feed(channel, "ab");

        channel.close();

        assertThat(messagesOf(channel)).containsExactly("last a", "b", "gone");
    }

    @Test
    @DisplayName("decodeRest drops no bytes if a message from decodeLast makes a later handler remove the decoder")
    @Contract("P15")
    @NotOnNetty("a queue for calls from inside decode")
    void removedByItsLastMessage() {
        Decoding.Triples decoder = new Decoding.Triples() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                out.add("last " + take(in, 1));
            }
        };
        EmbeddedChannel channel = embedded(decoder, onRead((ctx, message) -> {
            ctx.fireChannelRead(message);
            if (message.equals("last a")) {
                ctx.pipeline().remove(decoder);
            }
        }));
        feed(channel, "ab");

        channel.close();

        assertThat(messagesOf(channel))
                .as("the last message, and then the byte that was still unread")
                .containsExactly("last a", "b");
    }

    @Test
    @DisplayName("waiting work runs after a failure, and its own failure is fired")
    @Contract("P14")
    @NotOnNetty("a queue for calls from inside decode")
    void waitingWorkSurvivesFailures() {
        EmbeddedChannel channel = Decoding.through(decoder((ctx, in, out) -> {
            if (text(in).equals("a")) {
                ctx.pipeline().fireChannelRead(bytes("b")).fireChannelRead(bytes("c"));
            }
            if (text(in).length() < 3) {
                throw new IOException("too short");
            }
            out.add(take(in, 3));
        }));

        assertThat(feed(channel, "a", "def"))
                .as("the messages, when decode fails on 'a' and on 'ab'")
                .containsExactly("DecoderException", "abc", "DecoderException", "def");
    }
}
