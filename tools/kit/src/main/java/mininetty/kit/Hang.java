package mininetty.kit;

/** The test ran out of time. */
public final class Hang extends AssertionError {
    private static final long serialVersionUID = 1;

    Hang(String message) {
        super(message);
    }
}
