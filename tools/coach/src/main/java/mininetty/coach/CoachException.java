package mininetty.coach;

import static java.util.Objects.requireNonNull;

/** The coach cannot do what was asked. The message is for the user: it names the cause, and the cure if any. */
public final class CoachException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CoachException(String message) {
        super(message);
    }

    public CoachException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
