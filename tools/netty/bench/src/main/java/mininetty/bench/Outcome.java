package mininetty.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import mininetty.bench.trial.Sample;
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
        double[] sorted = sorted(measure);
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Returns the gap between the best and the worst round, as a part of the median. */
    double spread() {
        double[] sorted = sorted(Sample::figure);
        return sorted.length < 2 ? Double.NaN : (sorted[sorted.length - 1] - sorted[0]) / median(Sample::figure);
    }

    private double[] sorted(ToDoubleFunction<Sample> measure) {
        return samples.stream().mapToDouble(measure).sorted().toArray();
    }
}
