package mininetty.coach.run;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Sources did not compile. */
public final class CompileFailure extends Exception {
    private static final long serialVersionUID = 1L;

    /** {@code folder} is the source folder, and {@code errors} are the compiler's, each with its file and line. */
    CompileFailure(String folder, List<String> errors, int errorsLeftOut) {
        super(folder + " does not compile:\n" + String.join("\n", errors)
                + (errorsLeftOut > 0 ? "\n... and " + errorsLeftOut + " more" : ""));
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
