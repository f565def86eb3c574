package mininetty.coach.learner;

import java.io.IOException;
import mininetty.coach.CoachCommand;
import mininetty.coach.Workshop;
import mininetty.coach.course.Step;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Gives the next hint. */
@Command(name = "hint", description = "Gives one more hint each time: the idea, then the API, then the outline.")
public final class HintCommand extends CoachCommand {
    @Parameters(arity = "0..1", paramLabel = "STEP", description = "By default, the current step.")
    @Nullable
    String target;

    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException {
        Step step = target == null
                ? new Progress(workshop, new LayersOption()).requireCurrentStep()
                : workshop.course().step(target);
        Hints.giveOneMore(workshop, step);
        return PASSED;
    }
}
