package mininetty.coach;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class DemoTest extends ToyTest {
    private static final String ADD_UP =
            "Tally tally = new Tally(); tally.add(7); System.out.println(\"total \" + tally.total());";

    @Test
    @DisplayName("a demo names the first blank that it needs, also one that would not throw")
    void namesMissingStep() throws IOException {
        writeDemo(ADD_UP);
        toy.coach("demo", "1").exits(1).says("Demo 1 needs step 1.1 Add up", "--solutions");

        toy.coach("solve", "1.1").exits(0);
        toy.coach("solve", "1.2").exits(0);
        toy.coach("demo", "1").exits(1).says("Demo 1 needs step 1.3");
    }

    @Test
    @DisplayName("a demo runs on the reference or on the learner's code, also in a handout")
    void runsToItsEnd() throws Exception {
        writeDemo(ADD_UP);
        runToEnd(toy, "demo", "1", "--solutions")
                .exits(0)
                .says("total 7", "ch01-tally/src/main/java/mininetty/demo/TallyDemo.java");

        Toy handout = new Toy(toy.root().resolveSibling("handout"));
        Toy.copy(toy.root().resolve("ch01-tally"), handout.root().resolve("ch01-tally"));
        Toy.copy(
                toy.root().resolve("ch01-tally/src/main/java"),
                handout.root().resolve("tools/coach/starters/ch01-tally"));
        handout.coach("demo", "1").exits(1).says("needs step 1.1").neverSays("--solutions");
        handout.coach("demo", "1", "--solutions").exits(2).says("not in this copy");
        handout.write(Toy.TALLY, toy.read("solutions/" + Toy.TALLY).replace(".sum()", ".sum() + 1"));
        handout.write(Toy.REJECTED, toy.read("solutions/" + Toy.REJECTED));
        runToEnd(handout, "demo", "1").exits(0).says("Your chapter 1", "total 8");
    }

    @Test
    @DisplayName("a demo whose thread never ends is stopped, and shows where that thread is")
    void stopsAHang() throws Exception {
        writeDemo("new Thread(() -> { while (true) Thread.onSpinWait(); }, \"loop\").start();");

        runToEnd(toy, "demo", "1", "--timeout", "5")
                .exits(1)
                .says("did not end within 5 s", "\"loop\" at", "TallyDemo.java:");
    }

    @Test
    @DisplayName("an exception that ends any thread ends the demo at once")
    void stopsAtAnException() throws Exception {
        writeDemo("new Thread(() -> { throw new Error(\"boom\"); }, \"loop\").start(); Thread.currentThread().join();");

        runToEnd(toy, "demo", "1").exits(1).says("\"loop\"", "boom").neverSays("did not end");
    }

    @Test
    @DisplayName("a chapter without a demo and a timeout of zero are refused")
    void refusesBadArguments() {
        toy.coach("demo", "2").exits(2).says("Chapter 2 has no demo");
        toy.coach("demo", "9").exits(2).says("no chapter \"9\"");
        toy.coach("demo", "1", "--timeout", "0").exits(2).says("at least 1 second");
    }

    private void writeDemo(String body) throws IOException {
        String imports = body.contains("Tally") ? "import mininetty.tally.Tally;" : "";
        for (String top : new String[] {"", "solutions/"}) {
            String folder = top + "ch01-tally/src/main/java/mininetty/demo";
            Files.createDirectories(toy.root().resolve(folder));
            toy.write(folder + "/TallyDemo.java", """
                    package mininetty.demo;
                    %s
                    public class TallyDemo {
                        public static void main(String[] args) throws Exception { %s }
                    }
                    """.formatted(imports, body));
        }
    }

    private static Toy.Run runToEnd(Toy workshop, String... args) throws Exception {
        try (Session session = workshop.start(args)) {
            return session.end();
        }
    }
}
