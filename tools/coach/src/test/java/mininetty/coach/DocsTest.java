package mininetty.coach;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class DocsTest extends ToyTest {
    private static final String LESSON = "ch01-tally/README.md";
    private static final String SOUND_PAGE = """
            # Front page

            See [the lesson](ch01-tally/README.md#11-add-up), [above](#front-page) and [the web](https://example.com/x).
            `Tally.largest`, `tally.total()` and `add(number)` are in `ch01-tally/src/main`, in `Tally.java`.
            They need `Collections.max`, `Tally.hashCode` and `java.util.List`, but not `somaxconn` or `chNN-x/pom.xml`.

            **Write** `allows` in [Tally](ch01-tally/src/main/java/mininetty/tally/Tally.java).

            **In Netty.** It is `Tally.sumUp0`. Ours is `total`.

            | Here | In Netty |
            |---|---|
            | `Tally` | `PooledTally` |

            <!-- not ours: somaxconn -->

            <!-- given: Tally tally; -->
            ```java
            tally.add(List.of(1, 2));
            ```

            ```java
            public class Main {
                public static void main(String[] args) {
                    new Main().hashCode();
                }
            }
            ```
            """;

    @BeforeEach
    void writeSoundDocs() throws IOException {
        writeChapter("ch01-tally", List.of("1.1 Add up", "1.2 Find the largest", "1.3 Apply the rules"));
        writeChapter("ch02-server", List.of("2.1 Greet"));
        toy.write("README.md", SOUND_PAGE);
    }

    private void writeChapter(String folder, List<String> steps) throws IOException {
        StringBuilder lesson = new StringBuilder();
        StringBuilder hints = new StringBuilder();
        for (String step : steps) {
            lesson.append("## " + step + "\n\n" + "word ".repeat(200) + "\n\n");
            hints.append("## " + step + "\n\n" + "### Hint\n\nThink.\n\n".repeat(3));
        }
        toy.write(folder + "/README.md", lesson.toString());
        toy.write(folder + "/hints.md", hints.toString());
    }

    @Test
    @DisplayName("names of the JDK and of Netty raise no alarm, however the page was saved")
    void soundDocsPass() throws IOException {
        toy.coach("dev", "docs").exits(0);
        toy.write("README.md", "\uFEFF" + SOUND_PAGE.replace("\n", "\r\n"));
        toy.coach("dev", "docs").exits(0);
    }

    @Test
    @DisplayName("a lesson that is missing, too short or too long, and missing hints, are reported")
    void stepsNeedLessonsAndHints() throws IOException {
        toy.write(LESSON, "## 1.1 Add up\n" + "word ".repeat(199) + "\n## 1.2 Find the largest\n" + "a\n".repeat(401));
        toy.write("ch02-server/hints.md", "## 2.1 Greet\n### Idea\nWave.\n### API\n### Outline\nWave.\n");

        toy.coach("dev", "docs")
                .exits(1)
                .says(LESSON + ":1: 1.1 has 199 words", "1.2 has 401 words", "no section \"## 1.3", "2.1 has 2 hints");
    }

    @Test
    @DisplayName("a renamed method is caught wherever it is named, though a comment still has the old name")
    void renamedMethodsAreCaught() throws IOException {
        String tally = "solutions/" + Toy.TALLY;
        toy.edit(tally, "int total()", "int /* total() */ grandSum()");
        toy.edit(tally, "allows(", "permits(");
        toy.edit(tally, "int largest()", "int biggest()");
        String test = "ch01-tally/src/test/java/mininetty/tally/Step01AddTest.java";
        toy.edit(test, "@Test", "@Test @Showpiece(\"Tally.total\")");
        for (String step : List.of("Step01Add", "Step02Largest", "Step03Rules")) {
            String file = test.replace("Step01Add", step);
            toy.write(file, toy.read(file).replace(".total(", ".grandSum("));
        }
        toy.write("solutions/" + Toy.SERVER, toy.read("solutions/" + Toy.SERVER).replace(".total(", ".grandSum("));

        toy.coach("dev", "docs")
                .exits(1)
                .says("@Showpiece names no method: Tally.total", "README.md:4", "Tally.largest", "tally.total")
                .says("README.md:7: there is no method allows in Tally", "README.md:9", "has total")
                .neverSays("sumUp0", "PooledTally");
    }

    @Test
    @DisplayName("broken links, anchors, paths, names and code are reported with their lines")
    void staleReferencesAreCaught() throws IOException {
        toy.write("docs/stale.md", """
                [a](gone.md) [b](../ch01-tally/README.md#11-add) ![c](gone.svg) <img src="lost.png">
                `ch01-tally/src/Gone.java` `ch09-gone`
                `List.gone` `GoneException` `mininetty.gone.Tally`

                ```java
                new Tally().subtract(1);
                ```

                ```
                mvn test -pl ch01-count
                ```
                """);

        toy.coach("dev", "docs")
                .exits(1)
                .says("docs/stale.md:1: the link gone.md", "#11-add leads to no heading", "gone.svg", "lost.png")
                .says("stale.md:2", "Gone.java", "ch09-gone", "stale.md:3", "List.gone", "GoneException", "gone.Tally")
                .says("ch01-count", "stale.md:5: this code does not compile", "subtract", "Problems: 11");
    }
}
