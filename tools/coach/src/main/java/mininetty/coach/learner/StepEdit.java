package mininetty.coach.learner;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import mininetty.coach.CoachException;
import mininetty.coach.Workshop;
import mininetty.coach.course.Step;
import mininetty.coach.history.Change;
import mininetty.coach.source.JavaFile;
import mininetty.coach.source.Sources;
import mininetty.coach.source.StepCode;

/** What {@code solve} and {@code reset} share: one step's code change in all their files, or in none. */
final class StepEdit {
    private StepEdit() {}

    /** Gives the learner's code the step's code as {@code model} has them, and says what changed. */
    static void apply(Workshop workshop, String command, Step step, Sources model) throws IOException {
        List<StepCode> owned = StepCode.byStep(model).get(step.id());
        if (owned == null) {
            throw new CoachException(model.folder() + " marks nothing as part of step " + step.id() + ".");
        }
        Sources mine = workshop.course().chapterOf(step).mine();
        Map<String, Optional<String>> changes = new TreeMap<>();
        try {
            for (StepCode code : owned) {
                JavaFile file = workshop.history().open(mine.nameOf(code.path()));
                String edited = code.putInto(file);
                if (!edited.equals(file.text())) {
                    changes.put(file.name(), Optional.of(edited));
                }
            }
        } catch (CoachException cannotTell) {
            throw new CoachException(cannotTell.getMessage() + " Nothing was changed.", cannotTell);
        }
        if (changes.isEmpty()) {
            workshop.terminal().say("Step " + step.id() + " is like that already. Nothing was changed.");
            return;
        }
        Change change = workshop.history().apply(command + " " + step.id(), changes);
        changes.keySet().forEach(file -> workshop.terminal().say("Changed " + file));
        workshop.terminal().say("Your version is saved in " + change.savedIn() + "; ./coach undo brings it back.");
    }
}
