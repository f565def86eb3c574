package mininetty.coach;

import static mininetty.coach.Toy.TALLY;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import mininetty.coach.course.Chapter;
import mininetty.coach.course.Stack;
import mininetty.coach.run.Limits;
import mininetty.coach.run.Runner;
import mininetty.coach.run.Runner.Until;
import mininetty.coach.run.StepResult;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** Whatever step 1.2 does to its JVM, there is a result that names the cause, and step 1.3 is still tested. */
class RunnerTest extends ToyTest {
    @Test
    @DisplayName("System.exit(0) earns nothing")
    void survivesExit() throws Exception {
        StepResult result =
                runWithLargest("System.out.println(\"all passed\"); System.exit(0); return 9;", Limits.DEFAULT);

        assertThat(result.failures().get(0).message()).contains("System.exit", "Tally.java:");
    }

    @Test
    @DisplayName("a JVM that halts is reported")
    void survivesHalt() throws Exception {
        StepResult result = runWithLargest("Runtime.getRuntime().halt(3); return 9;", Limits.DEFAULT);

        assertThat(result.failures().get(0).message()).contains("exit code 3");
    }

    @Test
    @DisplayName("an endless loop is stopped")
    void survivesEndlessLoop() throws Exception {
        // The limit also holds for the steps that pass, and includes the start of their JVM.
        StepResult result = runWithLargest("while (true) {}", new Limits(Duration.ofSeconds(20), "256m", 1000));

        assertThat(result.failures().get(0).status()).hasToString("TIMED_OUT");
    }

    @Test
    @DisplayName("memory is capped")
    void capsMemory() throws Exception {
        StepResult result = runWithLargest(
                "return new byte[100_000_000].length * 0 + 9;", new Limits(Duration.ofSeconds(90), "64m", 1000));

        assertThat(result.failures().get(0).message()).containsIgnoringCase("memory");
    }

    @Test
    @DisplayName("output is capped, and the code sees no environment and not the workshop's folder")
    void capsOutput() throws Exception {
        StepResult result = runWithLargest(
                "System.out.print(System.getenv(\"PATH\") + java.util.List.of(new java.io.File(\".\").list()));"
                        + " System.err.print(\"x\".repeat(5000)); return 0;",
                new Limits(Duration.ofSeconds(90), "256m", 1000));

        assertThat(result.output())
                .startsWith("null[]xxx")
                .endsWith("cut off after 1000 bytes")
                .hasSizeLessThan(1100);
    }

    private StepResult runWithLargest(String body, Limits limits) throws Exception {
        toy.copySolution("ch01-tally");
        toy.edit(TALLY, "return Collections.max(numbers);", body);
        try (Workshop workshop = toy.open();
                Runner runner = workshop.runner().separate(limits)) {
            Chapter chapter = workshop.course().chapter("1");
            Stack stack = Stack.ofLearner(workshop.course(), chapter, toy.root(), false);
            List<StepResult> results = runner.run(stack, chapter.steps(), Until.LAST_STEP);
            assertThat(results).extracting(StepResult::passed).containsExactly(true, false, true);
            return results.get(1);
        } finally {
            assertThat(ProcessHandle.current().children())
                    .as("workers left behind")
                    .isEmpty();
        }
    }
}
