package mininetty.coach;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mininetty.coach.course.Chapter;
import mininetty.coach.course.Course;
import mininetty.coach.source.JavaFile;
import mininetty.coach.source.Mark;
import mininetty.coach.source.Sources;
import mininetty.coach.source.StepCode;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The other tests use a toy. These use the real chapters, launcher and Maven. */
class RealWorkshopTest {
    private static final Course COURSE =
            Course.at(Path.of("../..").toAbsolutePath().normalize());

    @Test
    @DisplayName("solving every step gives the reference, and resetting every step gives the starters")
    void everyStepGoesBothWays() {
        for (Chapter chapter : COURSE.chapters()) {
            Sources solved = putAllSteps(chapter.reference(), chapter.starters());

            assertThat(solved.files())
                    .isEqualTo(chapter.reference()
                            .map((path, text) -> Mark.strip(text))
                            .files());
            assertThat(putAllSteps(chapter.starters(), solved)).isEqualTo(chapter.starters());
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "runs the sh launcher")
    @DisplayName("in a path with spaces and Hangul, the launcher builds once, and the coach agrees with Maven")
    void launcherWorksAnywhere(@TempDir Path folder) throws Exception {
        Toy copy = new Toy(folder.resolve("workshop"));
        for (String part : List.of("coach", "pom.xml", ".mvn", "tools", "solutions")) {
            Toy.copy(COURSE.root().resolve(part), copy.root().resolve(part));
        }
        for (Chapter chapter : COURSE.chapters()) {
            Toy.copy(chapter.folder(), copy.root().resolve(chapter.name()));
        }
        // The shell spells the name, which this JVM cannot do in every locale.
        String home = "home=$(printf 'my \\355\\225\\234\\352\\270\\200'); ";
        shell(folder, home + "mv workshop \"$home\"").exits(0);
        try {
            String coach = home + "sh \"$home/coach\" ";
            String maven = home + "cd \"$home\" && LC_ALL=C.UTF-8 mvn test -pl ch01-eventloop -Dstep=";
            shell(folder, coach + "dev starters").exits(0).says("Building the coach");
            shell(folder, coach + "solve 1.1").exits(0).neverSays("Building the coach");
            shell(folder, maven + "1.1").exits(0);

            String report = shell(folder, coach + "check 1.2").exits(1).output();
            String verdict = report.lines()
                    .filter(line -> line.startsWith("  next "))
                    .findFirst()
                    .orElseThrow();
            shell(folder, maven + "1.2").exits(1).says(verdict);
            shell(folder, coach + "doctor").exits(0).says("JDK", "Loopback", "Maven", "Dependencies", "ready");

            shell(folder, home + "echo >>\"$home/tools/kit/pom.xml\"").exits(0);
            try (Session server =
                    new Session(sh(folder, home + "exec sh \"$home/coach\" run echo --solutions --port 0"))) {
                server.await("Building the coach");
                assertEchoes(server.await("listening on 127.0.0.1:"));
            }
        } finally {
            shell(folder, home + "rm -rf \"$home\"");
        }
    }

    private static void assertEchoes(String listening) throws IOException {
        int port = Integer.parseInt(listening.substring(listening.lastIndexOf(':') + 1));
        try (Socket client = new Socket(InetAddress.getLoopbackAddress(), port)) {
            client.setSoTimeout(60_000);
            client.getOutputStream().write(42);
            assertThat(client.getInputStream().read()).isEqualTo(42);
        }
    }

    private static Sources putAllSteps(Sources model, Sources learners) {
        Map<String, String> files = new HashMap<>(learners.files());
        for (List<StepCode> step : StepCode.byStep(model).values()) {
            step.forEach(code -> files.compute(code.path(), (path, text) -> code.putInto(JavaFile.parse(path, text))));
        }
        return learners.with(files);
    }

    private static Toy.Run shell(Path folder, String script) throws Exception {
        try (Session session = new Session(sh(folder, script))) {
            return session.end();
        }
    }

    private static ProcessBuilder sh(Path folder, String script) {
        return new ProcessBuilder("sh", "-c", script).directory(folder.toFile());
    }
}
