package mininetty.coach.learner;

import java.io.IOException;
import mininetty.coach.CoachCommand;
import mininetty.coach.Workshop;
import mininetty.coach.course.Step;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Blanks one step again. */
@Command(name = "reset", description = "Makes one step blank again. Your version is saved.")
public final class ResetCommand extends CoachCommand {
    @Parameters(paramLabel = "STEP", description = "Such as 3.2.")
    String target = "";

    @Override
    protected int run(Workshop workshop) throws IOException {
        Step step = workshop.course().step(target);
        StepEdit.apply(
                workshop, "reset", step, workshop.course().chapterOf(step).starters());
        return PASSED;
    }
}
