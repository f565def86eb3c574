package mininetty.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

class TableTest {
    private static final Trial THROUGHPUT = new Throughput(new Traffic(Protocol.ECHO, 1, 1, 1), EchoLoad::new);

    @Test
    @DisplayName("a line holds the medians, the spread, the ratios and the verdicts")
    void figuresAreSummedUp() {
        Outcome reference = outcome(
                new Sample(330, 9000, 40, 0.95, 0),
                new Sample(270, 7000, 60, 0.95, 0),
                new Sample(300, 8000, 50, 0.2, 0));
        Outcome netty = outcome(new Sample(100, 4000, 200, 0.5, 0));

        assertThat(referenceCells(THROUGHPUT, Target.PARITY, reference, netty))
                .containsExactly(
                        "300.0 k/s",
                        "20%",
                        "8",
                        "50.0",
                        "3.00x",
                        "4.00x",
                        "1.00x met",
                        "generator is the limit (95% busy); p99 0.50x, 1.00x MISSED");
    }

    @Test
    @DisplayName("for a time, less is better")
    void timesAreInverted() {
        assertThat(referenceCells(new StartUp(), Target.of(3), outcome(Sample.of(100)), outcome(Sample.of(250))))
                .containsExactly("100.0 ms", "", "", "", "2.50x", "", "3.00x MISSED", "");
    }

    @Test
    @DisplayName("one failed round leaves a contender without figures")
    void failureHidesEarlierRounds() {
        Outcome reference = outcome(Sample.of(900));
        reference.fail(new IOException("wrong reply"));

        assertThat(referenceCells(THROUGHPUT, Target.of(1), reference, outcome(Sample.of(100))))
                .containsExactly("", "", "", "", "", "", "", "FAILED: wrong reply");
    }

    private static Outcome outcome(Sample... samples) {
        Outcome outcome = new Outcome();
        Stream.of(samples).forEach(outcome::add);
        return outcome;
    }

    private static List<String> referenceCells(Trial trial, Target target, Outcome reference, Outcome netty) {
        StringWriter text = new StringWriter();
        new Table(new PrintWriter(text), Contender.NIO)
                .print(
                        new Row("row", "", target, trial),
                        new TreeMap<>(Map.of(Contender.REFERENCE, reference, Contender.NIO, netty)));
        String line = text.toString().lines().findFirst().orElseThrow();
        return Stream.of(line.split("\\|")).skip(3).map(String::strip).toList();
    }
}
