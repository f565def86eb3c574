package mininetty.kit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mininetty.kit.report.TestResult.Place;
import mininetty.kit.report.TestResult.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final String SOURCE = "ch03-channel/src/main/java/mininetty/channel/Channel.java";

    @TempDir
    Path root;

    @BeforeEach
    void writeWorkshop() throws IOException {
        write("ch01-eventloop/README.md", "## 1.4 Complete a promise, once\n");
        write("ch03-channel/README.md", "## 3.2 Register on the loop\r\n");
        write("solutions/" + SOURCE, """
                class Channel {
                    void register() {
                        // STEP 3.2: Hop to the loop.
                    }
                }
                """);
        write(SOURCE, "class Channel {\r\n\tint mine;\r\n\r\n\tsynchronized void register(){\r\n\t}\r\n}\r\n");
    }

    @Test
    void showsProgressTheFirstFailureAndTheLearnersOwnLine() {
        String screen = chapter(
                result("3.10", Status.FAILED, "later trouble"),
                result("3.1", Status.PASSED, ""),
                result("3.2", Status.PASSED, ""),
                result("3.2", Status.FAILED, "wrong thread"),
                result("3.3", Status.SKIPPED, ""));

        assertThat(screen).isEqualTo("""
                Chapter 3, channel (on yours)
                  done   3.1 Title                                    1/1
                  next   3.2 Title                                    1/2
                  later  3.3 to 3.10

                3.2 "it works" failed:
                  wrong thread
                  Edit  ch03-channel/src/main/java/mininetty/channel/Channel.java:4
                  Read  ch03-channel/README.md#32-register-on-the-loop
                """);
    }

    @Test
    void aStepWithManyMethodsShowsEachOfItsFiles() throws IOException {
        String method = "    void run() {\n        // STEP 3.2: Run.\n    }\n";
        String other = SOURCE.replace("Channel.java", "Another.java");
        write("solutions/" + other, "class Another {\n" + method.repeat(5) + "}\n");
        write(other, "class Another {\n" + method + "}\n");

        assertThat(chapter(result("3.2", Status.FAILED, "wrong thread")))
                .containsOnlyOnce("Edit  " + other)
                .contains("Edit  " + SOURCE);
    }

    @Test
    void aTodoPointsAtItsOwnChapterAndLesson() {
        List<Place> trace = List.of(new Place("mininetty.loop.Promise$Inner", "complete", "Promise.java", 17));

        assertThat(chapter(new TestResult("3.2", "Title", "T#t", "it works", Status.FAILED, "blank", "1.4", trace)))
                .contains("Edit  ch01-eventloop/src/main/java/mininetty/loop/Promise.java:17")
                .contains("Read  ch01-eventloop/README.md#14-complete-a-promise-once");
    }

    @Test
    void anExceptionPointsPastGivenCodeAtTheLearnersLine() {
        List<Place> trace = List.of(
                new Place("mininetty.channel.Channel", "givenHelper", "Channel.java", 40),
                new Place("mininetty.channel.Channel", "lambda$register$0", "Channel.java", 5));

        assertThat(chapter(new TestResult("3.2", "Title", "T#t", "it works", Status.FAILED, "boom", "", trace)))
                .contains("At    givenHelper(Channel.java:40)", "Edit  " + SOURCE + ":5\n  Read");
    }

    @Test
    void anyMessageFitsOneScreenOfAscii() {
        List<TestResult> results = new ArrayList<>();
        for (int step = 1; step <= 14; step++) {
            results.add(result("3." + step, Status.PASSED, ""));
        }
        results.add(result("3.15", Status.FAILED, ("caf\u00e9 \033[2J ".repeat(100) + "\n").repeat(100)));

        assertThat(chapter(results.toArray(TestResult[]::new)).lines())
                .hasSizeLessThanOrEqualTo(22)
                .allMatch(row -> row.matches("[ -~]{0,120}"))
                .anyMatch(row -> row.matches("  done   3.1 to 3.14 +14/14"))
                .endsWith("  Read  ch03-channel/README.md");
    }

    @Test
    void totalsEndOnAPlainCount() {
        TestResult passed = result("3.1", Status.PASSED, "");

        assertThat(Report.totals(List.of(passed))).isEqualTo("1 passed, 0 failed\n");
        assertThat(Report.totals(List.of(passed, result("3.2", Status.TIMED_OUT, "hung"))))
                .contains("hung")
                .endsWith("\n1 passed, 1 failed\n");
    }

    private String chapter(TestResult... results) {
        return Report.chapter(root.resolve("ch03-channel"), "on yours", List.of(results));
    }

    private static TestResult result(String step, Status status, String message) {
        return new TestResult(step, "Title", "T#t", "it works", status, message, "", List.of());
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }
}
