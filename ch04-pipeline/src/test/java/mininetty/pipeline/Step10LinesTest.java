package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Decoding.feed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;
import mininetty.codec.LineBasedFrameDecoder;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.10", title = "Cut lines")
class Step10LinesTest {
    private static final String TOO_LONG = "TooLongFrameException";

    private static EmbeddedChannel lines(int maxLength, boolean failFast) {
        return Decoding.through(new LineBasedFrameDecoder(maxLength, true, failFast));
    }

    @Test
    @DisplayName("a line ends at LF or CRLF, and its end is stripped")
    @Contract("P17")
    void cutsLines() {
        assertThat(feed(lines(10, true), "one\ntwo\r\nthr")).containsExactly("one", "two");
    }

    @Test
    @DisplayName("an empty line is a line, and a CR by itself is an ordinary byte")
    @Contract("P17")
    void emptyLinesAndLoneCr() {
        assertThat(feed(lines(10, true), "\n\r\na\rb\nc\r\r\n\n")).containsExactly("", "", "a\rb", "c\r", "");
    }

    @Test
    @DisplayName("a CR that has been consumed already is no part of the next line's end")
    @Contract("P17")
    @NotOnNetty("a subclass that moves a ByteBuffer's position")
    void consumedCrDoesNotCount() {
        EmbeddedChannel channel = Decoding.through(new LineBasedFrameDecoder(10) {
            @Override
            protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
                if (in.get(in.position()) == '\r') {
                    in.get();
                } else {
                    super.decode(ctx, in, out);
                }
            }
        });

        assertThat(feed(channel, "\r\nok\n"))
                .as("the lines, when a subclass has skipped the CR")
                .containsExactly("", "ok");
    }

    @Test
    @DisplayName("any split gives the same lines, even one between CR and LF")
    @Contract({"P17", "P13"})
    void anySplit() {
        Decoding.assertAnySplitGives(
                () -> new LineBasedFrameDecoder(10), "one\r\n\ntwo\nthree\r\nf", "one", "", "two", "three");
    }

    @Test
    @DisplayName("without stripDelimiter, each line keeps the end that it had")
    @Contract("P17")
    void keepsTheEnd() {
        assertThat(feed(embedded(new LineBasedFrameDecoder(3, false, true)), "one\ntwo\r\n"))
                .containsExactly("one\n", "two\r\n");
    }

    @Test
    @DisplayName("a line of exactly the limit passes, one byte more is refused, and the next line is fine")
    @Contract("P17")
    void limitIsExact() {
        for (boolean failFast : List.of(true, false)) {
            assertThat(feed(lines(3, failFast), "abc\nabc\r\nabcd\nok\n"))
                    .as("with failFast %s", failFast)
                    .containsExactly("abc", "abc", TOO_LONG, "ok");
        }
    }

    @Test
    @DisplayName("a line of exactly the limit passes when its CR and LF come apart")
    @Contract({"P17", "D16"})
    @FailsOnNetty("TooLongFrameException")
    void crAtTheLimit() {
        assertThat(feed(lines(3, true), "abc\r", "\n")).containsExactly("abc");
        assertThat(feed(lines(3, true), "abc\r", "d\n")).containsExactly(TOO_LONG);
    }

    @Test
    @DisplayName("with failFast, a long line is reported at its first piece, and only then")
    @Contract("P17")
    void failsFast() {
        EmbeddedChannel channel = lines(3, true);

        assertThat(feed(channel, "abcd")).containsExactly(TOO_LONG);
        assertThat(feed(channel, "e", "fghij", "k\nok\n"))
                .as("the short end of it is no line")
                .containsExactly("ok");
        assertThat(feed(channel, "again")).containsExactly(TOO_LONG);
    }

    @Test
    @DisplayName("without failFast, a long line is reported at its end")
    @Contract("P17")
    void failsAtTheEnd() {
        EmbeddedChannel channel = lines(3, false);

        assertThat(feed(channel, "abcd", "e", "fghij")).isEmpty();
        assertThat(feed(channel, "k\nok\n")).containsExactly(TOO_LONG, "ok");
    }

    @Test
    @DisplayName("a long line also ends at an LF that is the first byte of a read")
    @Contract("P17")
    void longLineEndsAtFirstByte() {
        assertThat(feed(lines(3, true), "abcd", "\nok\n")).containsExactly(TOO_LONG, "ok");
    }

    @Test
    @DisplayName("a line that is too long is not stored")
    @Contract("P17")
    void storesNothing() {
        EmbeddedChannel channel = lines(3, false);

        feed(channel, "a line without an end", "..");

        assertThat(Decoding.storedBy(channel))
                .as("what a peer has made the decoder hold")
                .isEmpty();
    }

    @Test
    @DisplayName("the smallest limit is 1")
    @NotOnNetty("a check of the limit")
    void checksLimit() {
        assertThatIllegalArgumentException().isThrownBy(() -> new LineBasedFrameDecoder(0));
        assertThat(feed(lines(1, true), "a\n")).containsExactly("a");
    }
}
