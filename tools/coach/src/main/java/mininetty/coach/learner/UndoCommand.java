package mininetty.coach.learner;

import java.io.IOException;
import mininetty.coach.CoachCommand;
import mininetty.coach.Workshop;
import mininetty.coach.history.History.Undo;
import picocli.CommandLine.Command;

/** Takes back a change of the coach's. */
@Command(name = "undo", description = "Takes back the last solve, reset or import. Repeat it to go further back.")
public final class UndoCommand extends CoachCommand {
    @Override
    protected int run(Workshop workshop) throws IOException {
        Undo undo = workshop.history().undo();
        undo.saved().files().forEach(file -> workshop.terminal().say("Restored " + file));
        workshop.terminal()
                .say("Undid \"" + undo.command() + "\". What this replaced is saved in "
                        + undo.saved().savedIn());
        return PASSED;
    }
}
