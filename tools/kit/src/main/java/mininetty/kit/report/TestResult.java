package mininetty.kit.report;

import java.io.Serializable;
import java.util.List;

/**
 * How one test ended, as plain data.
 *
 * @param step its step, such as "3.2", or "" if it has none
 * @param title the title of that step
 * @param id its class and method, such as "Step02RegisterTest#hopsToTheLoop"
 * @param name its display name
 * @param message why it failed, then what it saw
 * @param todoStep the step whose TODO it reached, or ""
 * @param trace where it failed in our code, innermost first
 */
public record TestResult(
        String step,
        String title,
        String id,
        String name,
        Status status,
        String message,
        String todoStep,
        List<Place> trace)
        implements Serializable {

    public enum Status {
        PASSED,
        FAILED,
        TIMED_OUT,
        SKIPPED
    }

    public record Place(String className, String method, String file, int line) implements Serializable {
        @Override
        public String toString() {
            return method + "(" + file + ":" + line + ")";
        }
    }

    public boolean passed() {
        return status == Status.PASSED;
    }

    public boolean failed() {
        return status == Status.FAILED || status == Status.TIMED_OUT;
    }
}
