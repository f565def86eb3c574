package mininetty.coach.learner;

import java.io.IOException;
import java.util.List;
import mininetty.coach.CoachException;
import mininetty.coach.Workshop;
import mininetty.coach.course.Chapter;
import mininetty.coach.run.CompileFailure;
import mininetty.coach.run.ParentWatchdog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a chapter's demo: the class in its package {@code mininetty.demo} whose name ends in Demo. */
@Command(name = "demo", description = "Runs a short program that shows a chapter at work.")
public final class DemoCommand extends ProgramCommand {
    @Parameters(paramLabel = "CHAPTER", description = "Such as 3.")
    String name = "";

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Fails after this long. The default is 30.")
    int seconds = 30;

    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException, CompileFailure {
        if (seconds < 1) {
            throw new CoachException("--timeout must be at least 1 second, not " + seconds + ".");
        }
        Chapter chapter = workshop.course().chapter(name);
        String mainFile = chapter.origin().files().keySet().stream()
                .filter(file -> file.startsWith(DEMOS) && file.endsWith("Demo.java"))
                .findFirst()
                .orElseThrow(() -> new CoachException("Chapter " + chapter.number() + " has no demo."));
        jvmOptions.addAll(
                0, List.of("-D" + ParentWatchdog.TIMEOUT + "=" + seconds, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError"));
        int exitCode = launch(workshop, chapter, "Demo " + chapter.number(), mainFile, List.of());
        if (exitCode == PASSED) {
            workshop.terminal().say("\nThe program is " + chapter.mine().nameOf(mainFile));
        }
        return exitCode;
    }
}
