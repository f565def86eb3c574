package mininetty.kit.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import mininetty.kit.StepId;

/** The screen that a run ends on. */
public final class Report {
    /** With Maven's 14 closing lines, some of which wrap, and a prompt, this fills a terminal of 40. */
    private static final int ROWS = 22;

    private static final int MOST_DONE_ROWS = 3;
    private static final int MOST_EDIT_ROWS = 4;
    private static final int MOST_FAILURES_SHOWN = 10;

    private record StepResults(StepId id, List<TestResult> tests) {
        boolean isDone() {
            return tests.stream().noneMatch(TestResult::failed)
                    && tests.stream().anyMatch(TestResult::passed);
        }

        String row(String label) {
            return rowOf(label, id + " " + tests.get(0).title(), tests);
        }
    }

    private Report() {}

    /** A learner's view: progress by step, the first failure, and where to go from there. */
    public static String chapter(Path chapterDir, String layersNote, List<TestResult> results) {
        Path folder = chapterDir.toAbsolutePath().normalize();
        SourceLocator locator = new SourceLocator(requireNonNull(folder.getParent()));
        List<StepResults> steps = byStep(results);
        List<String> rows = new ArrayList<>();
        rows.add(String.valueOf(folder.getFileName()).replaceFirst("^ch0*(\\d+)-", "Chapter $1, ")
                + (layersNote.isEmpty() ? "" : " (" + layersNote + ")"));
        rows.addAll(progress(steps));
        Stream.concat(steps.stream().flatMap(step -> step.tests().stream()), results.stream())
                .filter(TestResult::failed)
                .findFirst()
                .ifPresent(first -> rows.addAll(failure(first, locator, ROWS - rows.size())));
        return lines(rows);
    }

    /** Where a step's code and lesson are, for a learner who has not run it yet. */
    public static String directions(Path root, StepId step) {
        SourceLocator locator = new SourceLocator(root);
        return lines(editRows(step, locator)) + lines(List.of("  Read  " + locator.lessonOf(step)));
    }

    /** Says what a chapter stands on: {@code below} chapters, of which the lowest {@code given} are the reference's. */
    public static String layers(int below, int given, String mineOption) {
        if (given == 0) {
            return below == 0 ? "" : "on your own " + chapters(1, below);
        }
        String own = given < below ? " and your own " + chapters(given + 1, below) : "";
        return "on the reference " + chapters(1, given) + own + "; " + mineOption + " uses yours";
    }

    private static String chapters(int first, int last) {
        return first == last ? "chapter " + first : "chapters " + first + "-" + last;
    }

    /** An author's view: the failures, then the counts. */
    public static String totals(List<TestResult> results) {
        List<TestResult> failures = results.stream().filter(TestResult::failed).toList();
        List<String> rows = new ArrayList<>();
        for (TestResult failure : failures.subList(0, Math.min(failures.size(), MOST_FAILURES_SHOWN))) {
            rows.add(headline(failure) + " " + failure.id());
            rows.addAll(Screen.excerpt(failure.message(), ROWS));
            failure.trace().stream().limit(4).forEach(place -> rows.add("    at " + place));
            rows.add("");
        }
        failures.stream().skip(MOST_FAILURES_SHOWN).forEach(failure -> rows.add("Also failed: " + failure.id()));
        long passed = results.stream().filter(TestResult::passed).count();
        long skipped = results.size() - passed - failures.size();
        rows.add(passed + " passed, " + failures.size() + " failed" + (skipped > 0 ? ", " + skipped + " skipped" : ""));
        return lines(rows);
    }

    private static List<StepResults> byStep(List<TestResult> results) {
        return results.stream()
                .filter(result -> !result.step().isEmpty())
                .collect(groupingBy(result -> StepId.parse(result.step()), TreeMap::new, toList()))
                .entrySet()
                .stream()
                .map(step -> new StepResults(step.getKey(), step.getValue()))
                .toList();
    }

    private static List<String> progress(List<StepResults> steps) {
        List<StepResults> done = steps.stream().takeWhile(StepResults::isDone).toList();
        List<String> rows = new ArrayList<>();
        if (done.size() <= MOST_DONE_ROWS) {
            done.forEach(step -> rows.add(step.row("done")));
        } else {
            rows.add(rowOf(
                    "done",
                    range(done),
                    done.stream().flatMap(step -> step.tests().stream()).toList()));
        }
        if (done.size() < steps.size()) {
            rows.add(steps.get(done.size()).row("next"));
        }
        if (done.size() + 1 < steps.size()) {
            rows.add("  later  " + range(steps.subList(done.size() + 1, steps.size())));
        }
        return rows;
    }

    private static String rowOf(String label, String text, List<TestResult> tests) {
        long passed = tests.stream().filter(TestResult::passed).count();
        return String.format("  %-6s %-44s %s", label, text, passed + "/" + tests.size());
    }

    private static String range(List<StepResults> steps) {
        return steps.get(0).id()
                + (steps.size() == 1 ? "" : " to " + steps.get(steps.size() - 1).id());
    }

    private static List<String> failure(TestResult failure, SourceLocator locator, int room) {
        List<String> pointers = pointers(failure, locator);
        List<String> rows = new ArrayList<>(List.of("", headline(failure)));
        rows.addAll(Screen.excerpt(failure.message(), room - rows.size() - pointers.size()));
        rows.addAll(pointers);
        return rows;
    }

    private static String headline(TestResult failure) {
        return (failure.step() + " \"" + failure.name() + "\" failed:").strip();
    }

    private static List<String> pointers(TestResult failure, SourceLocator locator) {
        List<String> rows = new ArrayList<>();
        Optional<StepId> step = Stream.of(failure.todoStep(), failure.step())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(StepId::parse);
        if (!failure.todoStep().isEmpty()) {
            rows.add("  Edit  "
                    + locator.pathOf(step.orElseThrow(), failure.trace().get(0)));
        } else {
            if (!failure.trace().isEmpty()) {
                rows.add("  At    "
                        + failure.trace().stream().limit(2).map(String::valueOf).collect(joining(" from ")));
            }
            // A thread that spins is caught at a chance place, which says little about other steps' methods.
            boolean ownStepOnly = failure.status() == TestResult.Status.TIMED_OUT;
            step.ifPresent(id -> rows.addAll(failure.trace().stream()
                    .filter(place -> locator.isInABlank(id, place, ownStepOnly))
                    .findFirst()
                    .map(culprit -> List.of("  Edit  " + locator.pathOf(id, culprit)))
                    .orElseGet(() -> editRows(id, locator))));
        }
        step.ifPresent(id -> rows.add("  Read  " + locator.lessonOf(id)));
        return rows;
    }

    private static List<String> editRows(StepId step, SourceLocator locator) {
        List<String> places = locator.methodsOf(step);
        Set<String> files = new HashSet<>();
        // With too many methods to list, each file gets one row, so that none of them is hidden.
        return places.stream()
                .filter(place -> places.size() <= MOST_EDIT_ROWS || files.add(place.replaceFirst(":\\d+$", "")))
                .limit(MOST_EDIT_ROWS)
                .map(place -> "  Edit  " + place)
                .toList();
    }

    private static String lines(List<String> rows) {
        return rows.stream().map(row -> Screen.ascii(row) + "\n").collect(joining());
    }
}
