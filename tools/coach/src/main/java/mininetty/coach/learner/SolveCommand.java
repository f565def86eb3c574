package mininetty.coach.learner;

import java.io.IOException;
import java.util.List;
import mininetty.coach.CoachCommand;
import mininetty.coach.Workshop;
import mininetty.coach.course.Chapter;
import mininetty.coach.course.Stack;
import mininetty.coach.course.Step;
import mininetty.coach.run.CompileFailure;
import mininetty.coach.run.Runner.Until;
import mininetty.coach.run.StepResult;
import mininetty.coach.source.Sources;
import mininetty.kit.report.TestResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Puts in one step of the reference, and tests that it fits. */
@Command(name = "solve", description = "Puts in the reference for one step, and tests it. Your version is saved.")
public final class SolveCommand extends CoachCommand {
    @Parameters(paramLabel = "STEP", description = "Such as 3.2.")
    String target = "";

    @Mixin
    LayersOption layers = new LayersOption();

    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException {
        Step step = workshop.course().step(target);
        Chapter chapter = workshop.course().chapterOf(step);
        Sources reference = chapter.reference();
        workshop.runner().standBy();
        StepEdit.apply(workshop, "solve", step, reference);
        workshop.terminal().say("");

        Stack stack = layers.stack(workshop.course(), chapter);
        String clash = "\nThe reference for " + step.id() + " clashes with the rest of your code. ./coach diff "
                + chapter.number() + " shows where yours differs.";
        try {
            List<StepResult> results = workshop.runner().run(stack, List.of(step), Until.LAST_STEP);
            if (Verdict.show(workshop, stack, results) == PASSED) {
                return PASSED;
            }
            String blank = results.get(0).failures().stream()
                    .map(TestResult::todoStep)
                    .findFirst()
                    .orElse("");
            workshop.terminal()
                    .say(
                            blank.isEmpty()
                                    ? clash
                                    : "\nThe reference for %s is in, but step %s is still blank."
                                            .formatted(step.id(), blank));
        } catch (CompileFailure failure) {
            workshop.terminal().say(failure.getMessage() + "\n" + clash);
        }
        return FAILED;
    }
}
