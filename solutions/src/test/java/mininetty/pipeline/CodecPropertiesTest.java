package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Decoding.messagesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.codec.LengthFieldPrepender;
import mininetty.codec.LineBasedFrameDecoder;
import mininetty.codec.StringDecoder;
import mininetty.codec.StringEncoder;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** However the network cuts a stream, the same messages come out. They are read last, so an overwritten one shows. */
class CodecPropertiesTest {
    private static final String TOO_LONG = "TooLongFrameException";

    @Property(seed = "1", tries = 300)
    void anySplitGivesTheSameLines(
            @ForAll("lineStreams") String stream,
            @ForAll @IntRange(min = 1, max = 6) int limit,
            @ForAll boolean strip,
            @ForAll boolean failFast,
            @ForAll("readSizes") List<Integer> readSizes) {
        List<String> expected = new ArrayList<>();
        for (String piece : stream.split("(?<=\n)", -1)) {
            String line = piece.replaceFirst("\r?\n?\\z", "");
            boolean ended = piece.endsWith("\n");
            if (line.length() > limit && (ended || failFast)) {
                expected.add(TOO_LONG);
            } else if (ended) {
                expected.add(strip ? line : piece);
            }
        }

        EmbeddedChannel channel = Decoding.through(new LineBasedFrameDecoder(limit, strip, failFast));

        assertThat(receive(channel, bytes(stream), readSizes)).isEqualTo(expected);
    }

    @Property(seed = "2", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void anySplitGivesBackThePrependedFrames(
            @ForAll("bodies") List<String> bodies,
            @ForAll("fieldLengths") int field,
            @ForAll boolean countField,
            @ForAll @IntRange(max = 30) int longestBody,
            @ForAll("readSizes") List<Integer> readSizes) {
        EmbeddedChannel sender = embedded(new LengthFieldPrepender(field, countField));
        bodies.forEach(body -> sender.writeOutbound(bytes(body)));
        String stream = String.join(
                "", sender.outboundMessages().stream().map(Ch04Fixtures::text).toList());

        EmbeddedChannel receiver = Decoding.through(
                new LengthFieldBasedFrameDecoder(field + longestBody, 0, field, countField ? -field : 0, field));

        assertThat(receive(receiver, bytes(stream), readSizes))
                .isEqualTo(bodies.stream()
                        .map(body -> body.length() > longestBody ? TOO_LONG : body)
                        .toList());
    }

    @Property(seed = "3", tries = 200)
    void textSurvivesASplitInsideACharacter(
            @ForAll("textLines") List<String> lines, @ForAll("readSizes") List<Integer> readSizes) {
        EmbeddedChannel sender = embedded(new StringEncoder());
        sender.writeOutbound(String.join("\r\n", lines) + "\n");

        EmbeddedChannel receiver = embedded(new LineBasedFrameDecoder(100), new StringDecoder());

        assertThat(receive(receiver, sender.readOutbound(), readSizes)).isEqualTo(lines);
    }

    private static List<String> receive(EmbeddedChannel channel, ByteBuffer stream, List<Integer> readSizes) {
        for (int i = 0; stream.hasRemaining(); i++) {
            int size = Math.min(readSizes.get(i % readSizes.size()), stream.remaining());
            channel.writeInbound(bytes(take(stream, size)));
        }
        channel.finish();
        return messagesOf(channel);
    }

    @Provide
    Arbitrary<List<Integer>> readSizes() {
        return Arbitraries.integers().between(1, 40).list().ofMinSize(1).ofMaxSize(8);
    }

    @Provide
    Arbitrary<String> lineStreams() {
        return Arbitraries.strings().withChars("abc\r\n").ofMaxLength(80);
    }

    @Provide
    Arbitrary<List<String>> bodies() {
        return Arbitraries.strings()
                .withCharRange('\0', '\377')
                .ofMaxLength(40)
                .list()
                .ofMaxSize(8);
    }

    @Provide
    Arbitrary<Integer> fieldLengths() {
        return Arbitraries.of(1, 2, 3, 4, 8);
    }

    @Provide
    Arbitrary<List<String>> textLines() {
        Arbitrary<String> oneToFourBytes =
                Arbitraries.of(0x61, 0xe9, 0x20ac, 0x1f600).map(Character::toString);
        return oneToFourBytes
                .list()
                .ofMaxSize(10)
                .map(letters -> String.join("", letters))
                .list()
                .ofMinSize(1)
                .ofMaxSize(6);
    }
}
