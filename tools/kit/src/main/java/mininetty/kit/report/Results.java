package mininetty.kit.report;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import mininetty.kit.Frames;
import mininetty.kit.Hang;
import mininetty.kit.Note;
import mininetty.kit.Step;
import mininetty.kit.StepId;
import mininetty.kit.report.TestResult.Place;
import mininetty.kit.report.TestResult.Status;
import mininetty.todo.UnsolvedStepError;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Collects the results of a run, in the order of running. It prints nothing. */
public final class Results implements TestExecutionListener {
    private static final int DEEPEST_CAUSE = 10;
    private static final int LONGEST_TRACE = 20;
    private static final int LONGEST_MESSAGE = 10_000;

    private final List<TestResult> results = new CopyOnWriteArrayList<>();

    public List<TestResult> all() {
        return List.copyOf(results);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        add(test, Status.SKIPPED, List.of());
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            List<Throwable> causes = Stream.iterate(
                            result.getThrowable().orElse(null), Objects::nonNull, Throwable::getCause)
                    .limit(DEEPEST_CAUSE)
                    .toList();
            add(test, causes.stream().anyMatch(Hang.class::isInstance) ? Status.TIMED_OUT : Status.FAILED, causes);
        } else if (test.isTest()) {
            boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
            add(test, passed ? Status.PASSED : Status.SKIPPED, List.of());
        }
    }

    private void add(TestIdentifier test, Status status, List<Throwable> causes) {
        Optional<Step> step = test.getSource().flatMap(Results::classOf).flatMap(StepId::annotationOf);
        Optional<UnsolvedStepError> todo = causes.stream()
                .filter(UnsolvedStepError.class::isInstance)
                .map(UnsolvedStepError.class::cast)
                .findFirst();
        results.add(new TestResult(
                step.map(Step::value).orElse(""),
                step.map(Step::title).orElse(""),
                idOf(test),
                test.getDisplayName(),
                status,
                messageOf(causes),
                todo.map(UnsolvedStepError::step).orElse(""),
                traceOf(causes, todo)));
    }

    static Optional<Class<?>> classOf(TestSource source) {
        if (source instanceof MethodSource method) {
            return Optional.of(method.getJavaClass());
        }
        return source instanceof ClassSource type ? Optional.of(type.getJavaClass()) : Optional.empty();
    }

    private static String idOf(TestIdentifier test) {
        return test.getSource().orElse(null) instanceof MethodSource method
                ? method.getJavaClass().getSimpleName() + "#" + method.getMethodName()
                : test.getDisplayName();
    }

    private static String messageOf(List<Throwable> causes) {
        StringBuilder text = new StringBuilder();
        for (Throwable cause : causes) {
            boolean speaksForItself = cause instanceof AssertionError || cause instanceof UnsolvedStepError;
            String message = speaksForItself && cause.getMessage() != null ? cause.getMessage() : cause.toString();
            if (text.indexOf(message) < 0) {
                text.append(text.isEmpty() ? "" : "\nCaused by: ").append(message);
            }
        }
        text.setLength(Math.min(text.length(), LONGEST_MESSAGE));
        return text
                + causes.stream()
                        .flatMap(cause -> Arrays.stream(cause.getSuppressed()))
                        .filter(Note.class::isInstance)
                        .map(note -> "\n" + note.getMessage())
                        .collect(joining());
    }

    /** The frames of the deepest cause that passed through our code. */
    private static List<Place> traceOf(List<Throwable> causes, Optional<UnsolvedStepError> todo) {
        List<StackTraceElement> frames = causes.stream()
                .map(cause -> Arrays.stream(cause.getStackTrace())
                        .filter(Frames::isOurs)
                        .toList())
                .reduce(List.of(), (outer, inner) -> inner.isEmpty() ? outer : inner);
        return Stream.concat(todo.map(UnsolvedStepError::where).stream(), frames.stream())
                .map(frame -> new Place(
                        frame.getClassName(),
                        frame.getMethodName(),
                        String.valueOf(frame.getFileName()),
                        frame.getLineNumber()))
                .distinct()
                .limit(LONGEST_TRACE)
                .toList();
    }
}
