package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Decoding.feed;
import static mininetty.pipeline.Decoding.messagesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mininetty.channel.ChannelHandler;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.codec.LengthFieldPrepender;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The streams spell their length fields as octal escapes: "\0\3abc" is the bytes 0, 3, a, b, c. */
@Step(value = "4.11", title = "Cut frames by their length")
class Step11LengthFieldTest {
    private static final String TOO_LONG = "TooLongFrameException";

    /** Frames with a two-byte length, which is stripped. */
    private static ChannelHandler bodies(int maxFrameLength) {
        return new LengthFieldBasedFrameDecoder(maxFrameLength, 0, 2, 0, 2);
    }

    @Test
    @DisplayName("a frame comes out when its last byte is in, and not before")
    @Contract("P17")
    void waitsForWholeFrame() {
        EmbeddedChannel channel = embedded(new LengthFieldBasedFrameDecoder(100, 0, 2));

        assertThat(feed(channel, "\0", "\3", "ab")).isEmpty();
        assertThat(feed(channel, "c")).containsExactly("\0\3abc");
    }

    @Test
    @DisplayName("any split gives the same frames, empty ones too")
    @Contract({"P17", "P13"})
    void anySplit() {
        Decoding.assertAnySplitGives(() -> bodies(100), "\0\3abc\0\0\0\5hello\0\0", "abc", "", "hello", "");
    }

    @Test
    @DisplayName("the length field may stand inside a header, and may count that header")
    @Contract("P17")
    void offsetAndAdjustment() {
        Decoding.assertAnySplitGives(
                () -> new LengthFieldBasedFrameDecoder(100, 2, 1, -3, 1), "T1\5abT2\4c", "1\5ab", "2\4c");
    }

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
    @DisplayName("a frame of exactly the limit passes, and a longer one is refused as soon as its header is in")
    @Contract("P17")
    void limitIsExact() {
        EmbeddedChannel channel = Decoding.through(bodies(5));

        assertThat(feed(channel, "\0\3abc")).containsExactly("abc");
        assertThat(feed(channel, "\0\4")).containsExactly(TOO_LONG);
    }

    @Test
    @DisplayName("a long frame is skipped to its last byte, and the next one is fine")
    @Contract("P17")
    void skipsLongFrame() {
        EmbeddedChannel channel = Decoding.through(bodies(5));

        assertThat(feed(channel, "\0\7a", "\0\1b", "cd", "e\0\2ok")).containsExactly(TOO_LONG, "ok");
    }

    @Test
    @DisplayName("frames behind a long one come out in the same pass, however the stream is split")
    @Contract({"P17", "D16"})
    @FailsOnNetty("the messages from one read")
    void goesOnInTheSamePass() {
        assertThat(feed(Decoding.through(bodies(5)), "\0\4long\0\1b"))
                .as("the messages from one read; a call of decode that consumes nothing ends the pass")
                .containsExactly(TOO_LONG, "b");

        Decoding.assertAnySplitGives(() -> bodies(5), "\0\1a\0\4long\0\5again\0\1b", "a", TOO_LONG, TOO_LONG, "b");
    }

    @Test
    @DisplayName("a frame that claims 4 GiB is refused, and not stored")
    @Contract("P17")
    void storesNothing() {
        EmbeddedChannel channel = Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 4));

        assertThat(feed(channel, "\377\377\377\377", "\0\0\0\1a", "and so on"))
                .as("such a length does not fit in an int")
                .containsExactly(TOO_LONG);
        assertThat(Decoding.storedBy(channel))
                .as("what a peer has made the decoder hold")
                .isEmpty();
    }

    @Test
    @DisplayName("a negative length is a CorruptedFrameException")
    @Contract("P17")
    void refusesNegativeLength() {
        EmbeddedChannel channel = Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 8));

        assertThat(feed(channel, "\377".repeat(8))).containsExactly("CorruptedFrameException");
    }

    @Test
    @DisplayName("a frame that is shorter than the bytes to strip is skipped whole, and the next one is fine")
    @Contract("P17")
    void skipsShortFrame() {
        EmbeddedChannel channel = Decoding.through(new LengthFieldBasedFrameDecoder(200, 0, 1, 0, 3));

        assertThat(feed(channel, "\1T", "\4TTok")).containsExactly("CorruptedFrameException", "ok");
    }

    @Test
    @DisplayName("impossible lengths are not stored, however many one read holds")
    @Contract({"P17", "D20"})
    @FailsOnNetty("has made the decoder hold")
    void storesNoImpossibleLengths() {
        EmbeddedChannel channel = Decoding.through(new LengthFieldBasedFrameDecoder(10, 0, 1, -1, 0));

        feed(channel, "\0".repeat(20), "\0".repeat(20));

        assertThat(Decoding.storedBy(channel))
                .as("what a peer has made the decoder hold")
                .isEmpty();
    }
}
