package mininetty.pipeline;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.util.stream.Collectors.joining;
import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Decoding.decoder;
import static mininetty.pipeline.Decoding.feed;
import static mininetty.pipeline.Decoding.messagesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.channel.ChannelPromise;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.codec.LengthFieldPrepender;
import mininetty.codec.LineBasedFrameDecoder;
import mininetty.codec.StringDecoder;
import mininetty.codec.StringEncoder;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The codecs' given code. It is in this package because the exercises' fixtures are. */
@Supervised
class CodecEdgesTest {
    /** Its length is 0x4000, or in octal escapes, "\100\0". */
    private static final String LARGE = "x".repeat(16_384);

    private final Events events = new Events();

    @Test
    @DisplayName("bytes fed in from inside a decoder's own call are decoded once, and after the others")
    @Contract("P13")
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
    @DisplayName("an Error at the end of the stream does not swallow channelInactive")
    @Contract("P15")
    void inactiveSurvivesAnError() {
        ChannelHandler broken = new Decoding.Triples() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                throw new LinkageError("boom");
            }
        };

        embedded(broken, new EventRecorder(events)).close();

        assertThat(events).containsSubsequence("inactive", "caught LinkageError", "removed");
    }

    @Test
    @DisplayName("after a half-close, the close does not decode the same leftovers again")
    @Contract("P15")
    void leftoversAreOfferedOnce() {
        EmbeddedChannel channel = embedded(new Decoding.Triples() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                events.add("offered '" + text(in) + "'");
            }
        });
        feed(channel, "ab");

        channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        channel.close();

        assertThat(events).containsExactly("offered 'ab'", "offered ''");
    }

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
    @DisplayName("frames that are too short give the same messages however the stream is split")
    @Contract({"P17", "D20"})
    void shortFramesInAnySplit() {
        String corrupt = "CorruptedFrameException";
        Decoding.assertAnySplitGives(
                () -> new LengthFieldBasedFrameDecoder(200, 0, 1, 0, 3),
                "\1T\0\4TTok\1T",
                corrupt,
                corrupt,
                "ok",
                corrupt);
    }

    @Test
    @DisplayName("a length that is shorter than the header is corrupt")
    @Contract("P17")
    void refusesImpossibleLength() {
        assertThat(feed(Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 2, -2, 0)), "\0\1"))
                .containsExactly("CorruptedFrameException");
    }

    @Test
    @DisplayName("the largest length there is does not wrap around")
    @Contract("P17")
    void refusesHugeLength() {
        assertThat(feed(
                        Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 8)),
                        "\177" + "\377".repeat(7),
                        "more"))
                .containsExactly("TooLongFrameException");
    }

    @Test
    @DisplayName("limits that make no sense are refused by the constructors")
    void checksArguments() {
        assertThatThrownBy(() -> new LineBasedFrameDecoder(0)).hasMessageContaining("maxLength");
        assertThatThrownBy(() -> new LengthFieldPrepender(5)).hasMessageContaining("not 5");
        assertThatThrownBy(() -> new LengthFieldBasedFrameDecoder(3, 0, 4)).hasMessageContaining("no room");
        assertThatThrownBy(() -> new LengthFieldBasedFrameDecoder(9, -1, 4)).hasMessageContaining("negative");
    }

    @Test
    @DisplayName("the prepender sends no header for a body that is too long or was cancelled")
    void noHeaderWithoutBody() {
        EmbeddedChannel channel = embedded(new LengthFieldPrepender(2, true));

        assertThat(channel.write(bytes("x".repeat(65_534))).cause()).isInstanceOf(IllegalArgumentException.class);
        for (String body : List.of("small", LARGE)) {
            ChannelPromise cancelled = channel.newPromise();
            cancelled.cancel(false);
            channel.write(bytes(body), cancelled);
        }
        channel.writeOutbound(bytes("ok"));

        assertThat(channel.outboundMessages()).map(Ch04Fixtures::text).containsExactly("\0\4ok");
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

    @Test
    @DisplayName("what a handler writes and flushes on turning unwritable does not come between a length and its body")
    @Contract("C10")
    void keepsLengthAndBodyTogether() {
        assertThat(sentWithInterruption("ok", "busy")).isEqualTo("\0\2ok\0\4busy");
        assertThat(sentWithInterruption(LARGE, "busy")).isEqualTo("\100\0" + LARGE + "\0\4busy");
        assertThat(sentWithInterruption(LARGE, LARGE)).isEqualTo("\100\0" + LARGE + "\100\0" + LARGE);
    }

    /** Writes the first body. A handler writes and flushes the second when the channel turns unwritable. */
    private static String sentWithInterruption(String first, String second) {
        EmbeddedChannel channel = embedded(new LengthFieldPrepender(2), new ChannelInboundHandlerAdapter() {
            @Override
            public void channelWritabilityChanged(ChannelHandlerContext ctx) {
                ctx.pipeline().remove(this);
                ctx.channel().writeAndFlush(bytes(second));
            }
        });
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(1, 1));

        channel.write(bytes(first));
        channel.runPendingTasks();

        return channel.outboundMessages().stream().map(Ch04Fixtures::text).collect(joining());
    }

    @Test
    @DisplayName("the string codecs use their charset on any kind of buffer, and pass other messages on")
    void convertsStrings() {
        EmbeddedChannel channel = embedded(new StringDecoder(UTF_16BE), new StringEncoder(UTF_16BE));

        channel.writeInbound(bytes("__\0a").position(2).slice(), bytes("\0b").asReadOnlyBuffer(), 1);
        channel.writeOutbound(CharBuffer.wrap("c"), 2);

        assertThat(channel.inboundMessages()).containsExactly("a", "b", 1);
        assertThat(channel.outboundMessages()).containsExactly(bytes("\0c"), 2);
    }
}
