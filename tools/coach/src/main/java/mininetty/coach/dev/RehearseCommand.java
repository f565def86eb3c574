package mininetty.coach.dev;

import java.io.IOException;
import mininetty.coach.CoachCommand;
import mininetty.coach.Workshop;
import mininetty.coach.course.Chapter;
import mininetty.coach.course.Stack;
import mininetty.coach.run.CompileFailure;
import picocli.CommandLine.Command;

/** The launchers run this once after a build, so that both kinds of JVM can archive the classes that they load. */
@Command(name = "rehearse", hidden = true)
final class RehearseCommand extends CoachCommand {
    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException, CompileFailure {
        Chapter first = workshop.course().chapters().get(0);
        Stack blank = Stack.ofLearner(workshop.course(), first, first.root(), false).withTop(first.starters());
        workshop.runner().archiveWorkerClasses(blank, first.steps());
        return PASSED;
    }
}
