package mininetty.pipeline;

import static java.util.stream.Collectors.joining;
import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Decoding.messagesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.codec.LengthFieldPrepender;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.18", title = "Prepend the length")
class Step18PrependTest {
    /** Its length is 0x4000, or in octal escapes, "\100\0". */
    private static final String LARGE = "x".repeat(16_384);

    @Test
    @DisplayName("what LengthFieldPrepender writes, the decoder reads back")
    @Contract("P17")
    void roundTrip() {
        String body = "x".repeat(200);
        for (int fieldLength : List.of(1, 2, 3, 4, 8)) {
            EmbeddedChannel sender = embedded(new LengthFieldPrepender(fieldLength));
            EmbeddedChannel receiver = embedded(new LengthFieldBasedFrameDecoder(300, 0, fieldLength, 0, fieldLength));

            sender.writeOutbound(bytes(body), bytes("end"));
            receiver.writeInbound(sender.outboundMessages().toArray());

            assertThat(messagesOf(receiver))
                    .as("with a field of %d bytes", fieldLength)
                    .containsExactly(body, "end");
        }
    }

    @Test
    @DisplayName("the prepender sends no header for a body that is too long or was cancelled")
    @NotOnNetty("an IllegalArgumentException that is not wrapped")
    void noHeaderWithoutBody() {
        EmbeddedChannel channel = embedded(new LengthFieldPrepender(2, true));

        assertThat(channel.write(bytes("x".repeat(65_534))).cause()).isInstanceOf(IllegalArgumentException.class);
        for (String body : List.of("small", LARGE)) {
            ChannelPromise cancelled = channel.newPromise();
            cancelled.cancel(false);
            channel.write(bytes(body), cancelled);
        }
        channel.writeOutbound(bytes("ok"));

        assertThat(sentBy(channel)).isEqualTo("\0\4ok");
    }

    @Test
    @DisplayName("what a handler writes and flushes on turning unwritable does not come between a length and its body")
    @Contract("C10")
    @NotOnNetty("a guard between a length and its body")
    void keepsLengthAndBodyTogether() {
        assertThat(sentWithInterruption("ok", "busy").replace(LARGE, "<16 KiB>"))
                .as("the bytes flushed: the first frame whole, and then the second")
                .isEqualTo("\0\2ok\0\4busy");
        assertThat(sentWithInterruption(LARGE, "busy").replace(LARGE, "<16 KiB>"))
                .as("the bytes flushed: the first frame whole, and then the second")
                .isEqualTo("\100\0<16 KiB>\0\4busy");
        assertThat(sentWithInterruption(LARGE, LARGE).replace(LARGE, "<16 KiB>"))
                .as("the bytes flushed: the first frame whole, and then the second")
                .isEqualTo("\100\0<16 KiB>\100\0<16 KiB>");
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

        return sentBy(channel);
    }

    @Test
    @DisplayName("small and large bodies get their length, keep their position, and complete their promise")
    void framesSmallAndLarge() {
        for (String body : List.of("ok", LARGE)) {
            EmbeddedChannel channel = embedded(new LengthFieldPrepender(2));
            ByteBuffer buffer = bytes("_" + body);
            take(buffer, 1);

            assertThat(channel.writeAndFlush(buffer).isSuccess())
                    .as("the write has succeeded")
                    .isTrue();
            channel.writeOutbound(7, bytes("end"));

            assertThat(sentBy(channel).replace(LARGE, "<16 KiB>"))
                    .as("a frame, the number 7, and another frame")
                    .isEqualTo((body.equals(LARGE) ? "\100\0<16 KiB>" : "\0\2ok") + "7\0\3end");
            assertThat(Ch04Fixtures.remaining(buffer))
                    .as("the bytes left in the caller's buffer")
                    .isEqualTo(body.length());
        }
    }

    @Test
    @DisplayName("a field of 5 bytes is refused")
    void checksFieldLength() {
        assertThatIllegalArgumentException().isThrownBy(() -> new LengthFieldPrepender(5));
    }

    @Test
    @DisplayName("a write that is cancelled on its way sends a whole frame or nothing")
    @NotOnNetty("a guard between a length and its body")
    void cancelledOnTheWay() throws Exception {
        for (boolean early : List.of(true, false)) {
            EmbeddedChannel channel = embedded();
            ChannelPromise promise = channel.newPromise();
            LengthFieldPrepender prepender = new LengthFieldPrepender(2);
            channel.pipeline()
                    .addLast(
                            Handlers.onWrite((ctx, message, own) -> {
                                promise.cancel(false);
                                ctx.write(message, own);
                            }),
                            prepender);
            if (early) {
                promise.cancel(false);
            }

            prepender.write(channel.pipeline().context(prepender), bytes(LARGE), promise);
            channel.flush();

            assertThat(sentBy(channel).length()).as("the bytes sent").isIn(0, 2 + LARGE.length());
        }
    }

    private static String sentBy(EmbeddedChannel channel) {
        return channel.outboundMessages().stream().map(Ch04Fixtures::text).collect(joining());
    }
}
