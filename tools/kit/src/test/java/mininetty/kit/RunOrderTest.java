package mininetty.kit;

import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.report.TestResult;
import mininetty.kit.report.TestResult.Status;
import mininetty.sample.Mistakes;
import org.junit.jupiter.api.Test;

class RunOrderTest {
    @Test
    void stepsRunByNumberAndTestsInTheOrderOfTheSource() {
        assertThat(Runs.of(false, Tenth.class, Ninth.class))
                .extracting(TestResult::id)
                .containsExactly("Ninth#zebra", "Ninth#ant", "Ninth#moth", "Tenth#passes");
    }

    @Test
    void afterAHangTheRestIsSkipped() {
        assertThat(Runs.of(false, Hangs.class, Tenth.class))
                .extracting(TestResult::status)
                .containsExactly(Status.TIMED_OUT, Status.SKIPPED);
    }

    @Test
    void anAuthorsRunKeepsGoing() {
        assertThat(Runs.of(true, Hangs.class, Tenth.class))
                .extracting(TestResult::status)
                .containsExactly(Status.TIMED_OUT, Status.PASSED);
    }

    @Test
    void afterAFailureLaterTestsRunButCannotWaitOutTheirLimits() {
        assertThat(Runs.of(false, FailsThenHangs.class, Tenth.class))
                .extracting(TestResult::status)
                .containsExactly(Status.FAILED, Status.PASSED, Status.SKIPPED, Status.SKIPPED);
    }

    @Step(value = "1.1", title = "Hangs")
    static class Hangs {
        @Test
        @Supervised(seconds = 1)
        void hangs() {
            Mistakes.waitForever();
        }
    }

    @Step(value = "1.2", title = "Fails, then hangs")
    static class FailsThenHangs {
        @Test
        void fails() {
            Mistakes.blank();
        }

        @Test
        void passes() {}

        @Test
        @Supervised(seconds = 60)
        void hangs() {
            Mistakes.waitForever();
        }
    }

    @Step(value = "1.9", title = "Ninth")
    static class Ninth {
        @Test
        void zebra() {}

        @Test
        void ant() {}

        @Test
        void moth() {}
    }

    @Step(value = "1.10", title = "Tenth")
    static class Tenth {
        @Test
        void passes() {}
    }
}
