package mininetty.bench;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mininetty.bench.launch.Contender;
import mininetty.bench.trial.Sample;

/** Prints the results as they come, as a Markdown table. Every ratio is above 1 when it beats the baseline. */
record Table(PrintWriter out, Contender baseline) {
    private static final String LINE = "| %-12s | %-9s | %11s | %6s | %8s | %9s | %6s | %9s | %-12s | %s |%n";
    private static final double SATURATED_GENERATOR = 0.9;

    void printHead() {
        out.printf(
                LINE,
                "Row",
                "Contender",
                "Median",
                "Spread",
                "p99 us",
                "CPU ns/op",
                "Ratio",
                "CPU ratio",
                "Target",
                "Notes");
        out.println(
                "|--------------|-----------|------------:|-------:|---------:|----------:|-------:|----------:|--------------|-------|");
    }

    void print(Row row, Map<Contender, Outcome> outcomes) {
        Outcome base = outcomes.getOrDefault(baseline, new Outcome());
        Outcome epoll = outcomes.getOrDefault(Contender.EPOLL, new Outcome());
        outcomes.forEach((contender, outcome) -> {
            boolean judged = contender == Contender.REFERENCE && baseline == Contender.NIO;
            Target target = judged ? row.target() : Target.NONE;
            double ratio = ratio(row, outcome, base);
            double figure = outcome.median(Sample::figure);
            List<String> notes = notesOn(outcome);
            double overEpoll = ratio(row, outcome, epoll);
            if (Double.isFinite(overEpoll + target.overEpoll())) {
                notes.add(number("%.2fx epoll, ", overEpoll) + verdict(overEpoll, target.overEpoll()));
            }
            double p99Ratio = base.median(Sample::p99Nanos) / outcome.median(Sample::p99Nanos);
            if (target.keepsP99() && Double.isFinite(p99Ratio)) {
                notes.add(number("p99 %.2fx, ", p99Ratio) + verdict(p99Ratio, 1));
            }
            out.printf(
                    LINE,
                    row.name(),
                    contender,
                    number("%.1f " + row.trial().unit(), figure),
                    number("%.0f%%", 100 * outcome.spread()),
                    number("%.0f", outcome.median(Sample::p99Nanos) / 1000),
                    number("%.1f", outcome.median(Sample::cpuNanos)),
                    number("%.2fx", ratio),
                    number("%.2fx", base.median(Sample::cpuNanos) / outcome.median(Sample::cpuNanos)),
                    verdict(ratio, target.overNio()),
                    String.join("; ", notes));
        });
        out.flush();
    }

    private static List<String> notesOn(Outcome outcome) {
        List<String> notes = new ArrayList<>();
        outcome.failure().ifPresent(failure -> notes.add("FAILED: " + failure));
        double generator = outcome.median(Sample::generatorShare);
        if (generator >= SATURATED_GENERATOR) {
            notes.add(number("generator is the limit (%.0f%% busy)", 100 * generator));
        }
        if (outcome.median(Sample::compilerShare) >= Sample.QUIET_COMPILER) {
            notes.add("still compiling: raise --warm-up");
        }
        return notes;
    }

    private static double ratio(Row row, Outcome outcome, Outcome base) {
        return row.trial().unit().advantage(outcome.median(Sample::figure), base.median(Sample::figure));
    }

    private static String verdict(double ratio, double target) {
        return Double.isNaN(ratio) ? "" : number(ratio >= target ? "%.2fx met" : "%.2fx MISSED", target);
    }

    /** What was not measured is left blank. */
    private static String number(String format, double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "";
    }
}
