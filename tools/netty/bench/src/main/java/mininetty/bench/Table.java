package mininetty.bench;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mininetty.bench.launch.Contender;
import mininetty.bench.trial.Sample;

/** Prints the results as they come, as a Markdown table. Each other contender's line compares the subject with it. */
record Table(PrintWriter out, Contender subject) {
    private static final String LINE = "| %-12s | %-9s | %11s | %7s | %9s | %5s | %12s | %-14s | %s |%n";
    private static final double SATURATED_GENERATOR = 0.9;

    void printHead() {
        out.printf(LINE, "Row", "Contender", "Median", "p99 us", "CPU ns/op", "Ratio", "Spread", "Result", "Notes");
        out.print(LINE.formatted("", "", "", "", "", "", "", "", "").replace(' ', '-'));
    }

    void print(Row row, Map<Contender, Outcome> outcomes) {
        outcomes.forEach((contender, outcome) -> {
            Outcome compared = contender == subject ? new Outcome() : outcomes.getOrDefault(subject, new Outcome());
            Ratio ratio = compared.over(outcome, row.trial().unit());
            out.printf(
                    LINE,
                    row.name(),
                    contender,
                    number("%.1f " + row.trial().unit(), outcome.median(Sample::figure)),
                    number("%.0f", outcome.median(Sample::p99Nanos) / 1000),
                    number("%.1f", outcome.median(Sample::cpuNanos)),
                    number("%.2f", ratio.median()),
                    number("%.2f to ", ratio.low()) + number("%.2f", ratio.high()),
                    result(ratio, contender),
                    notesOn(outcome));
        });
        out.flush();
    }

    private String result(Ratio ratio, Contender other) {
        if (Double.isNaN(ratio.low())) {
            return Double.isNaN(ratio.median()) ? "" : "too few rounds";
        }
        return ratio.low() > 1 ? subject + " wins" : ratio.high() < 1 ? other + " wins" : "tie";
    }

    private static String notesOn(Outcome outcome) {
        List<String> notes = new ArrayList<>();
        outcome.failure().ifPresent(failure -> notes.add("FAILED: " + failure));
        double generator = outcome.median(Sample::generatorShare);
        if (generator >= SATURATED_GENERATOR) {
            notes.add(number("generator is the limit (%.0f%% busy)", 100 * generator));
        }
        if (outcome.median(Sample::compilerShare) >= Sample.QUIET_COMPILER) {
            notes.add("still compiling: raise --warm-up");
        }
        return String.join("; ", notes);
    }

    /** What was not measured is left blank. */
    private static String number(String format, double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "";
    }
}
