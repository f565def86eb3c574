package mininetty.coach.mutants;

import java.util.Locale;
import mininetty.coach.mutants.Hunt.Fate;
import mininetty.coach.mutants.Survivors.Reason;
import org.jspecify.annotations.Nullable;

/** Counts the fates of mutants. An explained survivor is still a survivor. */
final class Score {
    private int all;
    private int killed;
    private int killedByOwnStep;
    private int equivalent;
    private int untested;

    void add(Fate fate, @Nullable Reason reason) {
        all++;
        if (fate != Fate.SURVIVED) {
            killed++;
            killedByOwnStep += fate == Fate.KILLED_BY_OWN_STEP ? 1 : 0;
        } else if (reason == Reason.EQUIVALENT) {
            equivalent++;
        } else if (reason == Reason.UNTESTED) {
            untested++;
        }
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "killed %d of %d (%.1f%%), %d by their own step. Survivors: %d equivalent, %d untested, %d unexplained.",
                killed,
                all,
                all == 0 ? 100 : 100.0 * killed / all,
                killedByOwnStep,
                equivalent,
                untested,
                all - killed - equivalent - untested);
    }
}
