package mininetty.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import mininetty.bench.trial.Sample;
import mininetty.bench.trial.Unit;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/** All the rounds of one contender in one row. One that failed in any round has no figures: they are all NaN. */
final class Outcome {
    private final List<Sample> samples = new ArrayList<>();
    private @Nullable String failure;

    void add(Sample sample) {
        samples.add(sample);
    }

    void fail(Exception cause) {
        failure = cause.getMessage() == null ? cause.toString() : cause.getMessage();
        samples.clear();
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    double median(ToDoubleFunction<Sample> measure) {
        return new Median().evaluate(samples.stream().mapToDouble(measure).toArray());
    }

    /** Compares the two round by round, since rounds that ran one after the other met much the same machine. */
    Ratio over(Outcome other, Unit unit) {
        return Ratio.of(IntStream.range(0, Math.min(samples.size(), other.samples.size()))
                .mapToDouble(i -> unit.advantage(
                        samples.get(i).figure(), other.samples.get(i).figure()))
                .sorted()
                .toArray());
    }
}
