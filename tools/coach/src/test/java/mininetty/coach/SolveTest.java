package mininetty.coach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static mininetty.coach.Toy.BLANK_LARGEST;
import static mininetty.coach.Toy.REJECTED;
import static mininetty.coach.Toy.TALLY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class SolveTest extends ToyTest {
    @Test
    @DisplayName("solve changes one step, in all its files, and undo goes back one change at a time")
    void solvesAndUndoes() throws IOException {
        toy.writeFirstStep();
        String mine = toy.read(TALLY);
        String blank = toy.read(REJECTED);

        toy.coach("solve", "1.3").exits(0).says("done   1.3");
        String solved = toy.read(TALLY);
        assertThat(solved).contains("sum += n", BLANK_LARGEST, "number >= 0").doesNotContain("STEP");
        assertThat(toy.read(REJECTED)).contains("super(", "initCause");

        toy.coach("reset", "1.1").exits(0);
        assertThat(toy.read(TALLY)).contains("todo(\"1.1\")", "number >= 0").doesNotContain("sum += n");

        toy.coach("undo").exits(0).says("reset 1.1");
        assertThat(toy.read(TALLY)).isEqualTo(solved);
        toy.coach("undo").exits(0).says("solve 1.3");
        assertThat(toy.read(TALLY)).isEqualTo(mine);
        assertThat(toy.read(REJECTED)).isEqualTo(blank);
        toy.coach("undo").exits(2).says("nothing to undo");
    }

    @Test
    @DisplayName("a step is found in a file that was reformatted, reordered, added to and rid of comments and imports")
    void findsStepsBySignature() throws IOException {
        String mine = """
                package mininetty.tally;
                public class Tally
                {
                \tprivate int largest(int atLeast) { return "}".length(); } // \uD55C\uAE00 int largest() {
                \tpublic synchronized int
                \t    largest ( )
                \t{
                \t\treturn largest(0);
                \t}
                \tprivate final java.util.List<Integer> numbers = new java.util.ArrayList<>();
                \tpublic void add(final int n) { numbers.add(n); }
                \tpublic int total() { return new Object() { int largest() { return 5; } }.largest(); }
                }
                """.replace("\n", "\r\n");
        toy.write(TALLY, mine);

        toy.coach("solve", "1.2").exits(0);
        assertThat(toy.read(TALLY))
                .startsWith("package mininetty.tally;\r\n\r\nimport java.util.Collections;\r\n")
                .contains(mine.substring(mine.indexOf("public class"), mine.indexOf("public synchronized")))
                .endsWith(mine.substring(mine.indexOf("\tprivate final")))
                .doesNotContainPattern("[^\r]\n");

        toy.coach("reset", "1.2").exits(0);
        toy.coach("check", "1.2").exits(1).says("Step 1.2 is not written yet");
    }

    @Test
    @DisplayName("undo keeps what was written since, and saves what it replaces")
    void undoKeepsLaterWork() throws IOException {
        toy.writeFirstStep();
        toy.coach("reset", "1.1").exits(0);
        toy.edit(TALLY, BLANK_LARGEST, "return 42;");
        toy.edit(TALLY, "// TODO 1.1: Add them up.", "// my second try");

        toy.coach("undo").exits(0).says(".coach/history/2/before");

        assertThat(toy.read(TALLY)).contains("sum += n", "return 42;");
        assertThat(toy.read(".coach/history/2/before/" + TALLY)).contains("my second try");
    }

    @Test
    @DisplayName("a syntax error inside the step itself does not stand in the way")
    void replacesBrokenCode() throws IOException {
        String blank = toy.read(TALLY);
        toy.edit(TALLY, BLANK_LARGEST, "int x = (1 + ;\n return x");
        String broken = toy.read(TALLY);

        toy.coach("diff", "1.2").exits(0).says("int x = (1 + ;");
        toy.coach("reset", "1.2").exits(0);
        assertThat(toy.read(TALLY)).isEqualTo(blank);
        toy.coach("undo").exits(0);
        assertThat(toy.read(TALLY)).isEqualTo(broken);
    }

    @Test
    @DisplayName("where it cannot tell, solve says so and changes no file")
    void refusesWhenUnsure() throws IOException {
        String blank = toy.read(TALLY);
        String rejected = toy.read(REJECTED);
        Map<String, String> causes = Map.of(
                blank.replace("allows(int", "allows(long"), "has no method Tally.Rules.allows(int)",
                blank.replace("return true;", "if (number > 0) { return true;"), "syntax error",
                blank.replace("return true;", "} return true;"), "syntax error",
                blank.replace("class Rules {", "class Rules { void allows(int n) {}"), "more than one method");
        for (var entry : causes.entrySet()) {
            toy.write(TALLY, entry.getKey());

            toy.coach("solve", "1.3").exits(2).says(TALLY, entry.getValue(), "Nothing was changed");

            assertThat(toy.read(TALLY)).isEqualTo(entry.getKey());
            assertThat(toy.read(REJECTED)).isEqualTo(rejected);
        }
        Files.writeString(toy.root().resolve(TALLY), blank + "// caf\u00e9", ISO_8859_1);
        toy.coach("solve", "1.3").exits(2).says("not UTF-8");
        toy.delete(TALLY);
        toy.coach("solve", "1.3").exits(2).says("is missing");
    }

    @Test
    @DisplayName("a missing brace never costs the method after it")
    void keepsSwallowedMethods() throws IOException {
        toy.edit(
                TALLY,
                BLANK_LARGEST + "\n    }",
                "if (true) { return 1;\n    }\n\n    int helper() {\n return 2;\n    }");
        String mine = toy.read(TALLY);

        toy.coach("reset", "1.2").exits(2);

        assertThat(toy.read(TALLY)).isEqualTo(mine);
    }

    @Test
    @DisplayName("solve tells an earlier blank from a clash with the learner's code")
    void explainsWhyTheReferenceFails() throws IOException {
        toy.coach("solve", "1.2").exits(1).says("step 1.1 is still blank").neverSays("clashes");

        toy.writeFirstStep();
        toy.edit(TALLY, "numbers.add(number)", "numbers.add(-number)");
        toy.coach("solve", "1.2").exits(1).says("clashes");

        toy.coach("reset", "1.2");
        toy.edit(TALLY, "numbers", "values");
        toy.coach("solve", "1.2").exits(1).says("cannot find symbol", "clashes");
    }

    @Test
    @DisplayName("undo reads format 1, and leaves a later format alone")
    void readsStoredHistory() throws IOException {
        String blank = toy.read(TALLY);
        Toy.copy(toy.root().resolve(TALLY), toy.root().resolve(".coach/history/7/before/" + TALLY));
        toy.writeFirstStep();
        Toy.copy(toy.root().resolve(TALLY), toy.root().resolve(".coach/history/7/after/" + TALLY));

        toy.write(".coach/history/7/change.properties", "format=2\ncommand=solve 1.1\nundoable=true\n");
        toy.coach("undo").exits(2).says("later coach");

        toy.edit(".coach/history/7/change.properties", "format=2", "format=1");
        toy.coach("undo").exits(0);
        assertThat(toy.read(TALLY)).isEqualTo(blank);
    }
}
