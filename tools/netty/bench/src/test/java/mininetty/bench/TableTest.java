package mininetty.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mininetty.bench.launch.Contender;
import mininetty.bench.load.EchoLoad;
import mininetty.bench.load.Traffic;
import mininetty.bench.server.Protocol;
import mininetty.bench.trial.Sample;
import mininetty.bench.trial.StartUp;
import mininetty.bench.trial.Throughput;
import mininetty.bench.trial.Trial;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final Trial THROUGHPUT = new Throughput(new Traffic(Protocol.ECHO, 1, 1, 1), EchoLoad::new);

    @Test
    @DisplayName("a line holds the contender's medians, and the subject's ratio to it")
    void figuresAreSummedUp() {
        Outcome netty = new Outcome();
        netty.add(new Sample(110, 9000, 40, 0.95, 0));
        netty.add(new Sample(90, 7000, 60, 0.95, 0));
        netty.add(new Sample(100, 8000, 50, 0.2, 0));

        assertThat(nettyCells(THROUGHPUT, rounds(330, 270, 300), netty))
                .isEqualTo("100.0 k/s|8|50.0|3.00||too few rounds|generator is the limit (95% busy)");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "one wild round of nine at each end is left out, 10 110 120 120 120 120 120 130 900, 1.20|1.10 to 1.30|reference wins",
        "a ratio whose spread includes 1 is a tie, 10 90 120 120 120 120 120 130 900, 1.20|0.90 to 1.30|tie",
        "all of five rounds count, 50 60 70 80 90, 0.70|0.50 to 0.90|nio wins"
    })
    void spreadDecidesTheResult(String rule, String figures, String expected) {
        double[] ours =
                Stream.of(figures.split(" ")).mapToDouble(Double::parseDouble).toArray();

        assertThat(nettyCells(
                        THROUGHPUT,
                        rounds(ours),
                        rounds(DoubleStream.of(ours).map(any -> 100).toArray())))
                .contains(expected);
    }

    @Test
    @DisplayName("a drift that slows both contenders widens no spread, and for a time less is better")
    void roundsArePaired() {
        assertThat(nettyCells(new StartUp(), rounds(10, 50, 20, 40, 30), rounds(20, 100, 40, 80, 60)))
                .isEqualTo("60.0 ms|||2.00|2.00 to 2.00|reference wins|");
    }

    @Test
    @DisplayName("one failed round leaves a contender without figures")
    void failureHidesEarlierRounds() {
        Outcome netty = rounds(900);
        netty.fail(new IOException("wrong reply"));

        assertThat(nettyCells(THROUGHPUT, rounds(100), netty)).isEqualTo("||||||FAILED: wrong reply");
    }

    private static Outcome rounds(double... figures) {
        Outcome outcome = new Outcome();
        DoubleStream.of(figures).mapToObj(Sample::of).forEach(outcome::add);
        return outcome;
    }

    private static String nettyCells(Trial trial, Outcome reference, Outcome netty) {
        StringWriter text = new StringWriter();
        new Table(new PrintWriter(text), Contender.REFERENCE)
                .print(
                        new Row("row", "", trial),
                        new TreeMap<>(Map.of(Contender.REFERENCE, reference, Contender.NIO, netty)));
        String line = text.toString().lines().toList().get(1);
        return Stream.of(line.split("\\|")).skip(3).map(String::strip).collect(joining("|"));
    }
}
