package mininetty.coach;

import java.io.IOException;
import java.util.concurrent.Callable;
import mininetty.coach.run.CompileFailure;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command extends. To add one, list it in {@link Coach}. */
public abstract class CoachCommand implements Callable<Integer> {
    public static final int PASSED = 0;
    public static final int FAILED = 1;
    public static final int REFUSED = 2;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    /** Does the command's work and returns its exit code. A {@link CoachException} becomes {@link #REFUSED}. */
    protected abstract int run(Workshop workshop) throws IOException, InterruptedException, CompileFailure;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        try (Workshop workshop = ((Coach) spec.root().userObject()).openWorkshop()) {
            try {
                return run(workshop);
            } catch (CompileFailure failure) {
                workshop.terminal().say(failure.getMessage());
                return FAILED;
            }
        }
    }
}
