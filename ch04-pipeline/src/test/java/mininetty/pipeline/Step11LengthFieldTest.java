package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Decoding.feed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import mininetty.channel.ChannelHandler;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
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
    @NotOnNetty("a defined result for this input")
    void refusesHugeLength() {
        assertThat(feed(
                        Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 8)),
                        "\177" + "\377".repeat(7),
                        "more"))
                .containsExactly("TooLongFrameException");
    }

    @Test
    @DisplayName("frames that are too short give the same messages however the stream is split")
    @Contract({"P17", "D20"})
    @NotOnNetty("a defined result for this input")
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
    @DisplayName("the constructor refuses a layout that cannot work")
    @NotOnNetty("a check of the field's size in the constructor")
    void checksArguments() {
        assertThatIllegalArgumentException()
                .as("a field of 5 bytes")
                .isThrownBy(() -> new LengthFieldBasedFrameDecoder(9, 0, 5));
        assertThatIllegalArgumentException()
                .as("a negative offset")
                .isThrownBy(() -> new LengthFieldBasedFrameDecoder(9, -1, 4));
        assertThatIllegalArgumentException()
                .as("a negative number to strip")
                .isThrownBy(() -> new LengthFieldBasedFrameDecoder(9, 0, 4, 0, -1));
        assertThatIllegalArgumentException()
                .as("a limit below the header")
                .isThrownBy(() -> new LengthFieldBasedFrameDecoder(4, 1, 4));
        assertThatIllegalArgumentException()
                .as("a limit below a header whose length does not fit in an int")
                .isThrownBy(() -> new LengthFieldBasedFrameDecoder(9, Integer.MAX_VALUE, 4));
        assertThat(feed(embedded(bodies(2)), "\0\0"))
                .as("with a limit of just the header")
                .containsExactly("");
    }

    @Test
    @DisplayName("a field of any size is big-endian, and its bytes are unsigned")
    @Contract("P17")
    void readsEveryWidth() {
        String body = "x".repeat(0x182);
        for (int size : List.of(2, 3, 4, 8)) {
            EmbeddedChannel channel = embedded(new LengthFieldBasedFrameDecoder(1000, 0, size, 0, size));

            assertThat(feed(channel, "\0".repeat(size - 2) + "\1\202" + body))
                    .as("the frames, with the length 0x182 in a field of %d bytes", size)
                    .containsExactly(body);
        }
    }

    @Test
    @DisplayName("the adjustment counts for a field of 0, but does not repair a negative field")
    @Contract("P17")
    void adjustsOnlyPossibleLengths() {
        EmbeddedChannel zero = Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 1, 2, 5));
        EmbeddedChannel negative = Decoding.through(new LengthFieldBasedFrameDecoder(100, 0, 8, 3, 8));

        assertThat(feed(zero, "\0ab", "\3abcdX"))
                .as("behind a frame that is too short to strip")
                .containsExactly("CorruptedFrameException", "X");
        assertThat(feed(negative, "\377".repeat(8), "\0".repeat(8) + "abc"))
                .as("behind a negative field")
                .containsExactly("CorruptedFrameException", "abc");
    }
}
