package mininetty.coach.run;

import java.io.Serializable;
import java.util.List;
import mininetty.coach.course.Step;
import mininetty.kit.report.TestResult;
import mininetty.kit.report.TestResult.Status;

/**
 * How one step's tests went.
 *
 * @param tests never empty: if the JVM died or was killed, one failure that names the cause stands for them all
 * @param output what the code printed, up to the cap
 */
public record StepResult(Step step, List<TestResult> tests, String output) implements Serializable {
    /** Returns the result of a step whose tests gave none. */
    static StepResult without(Step step, Status status, String cause) {
        TestResult whole = new TestResult(
                step.id(), step.title(), step.testClass(), "the step's tests", status, cause, "", List.of());
        return new StepResult(step, List.of(whole), "");
    }

    public static StepResult notRun(Step step) {
        return without(step, Status.SKIPPED, "not run");
    }

    public boolean passed() {
        return failures().isEmpty() && tests.stream().anyMatch(TestResult::passed);
    }

    public List<TestResult> failures() {
        return tests.stream().filter(TestResult::failed).toList();
    }
}
