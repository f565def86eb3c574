package mininetty.kit;

/** Context for a failure. It travels as a suppressed exception, so that an IDE shows it too. */
public final class Note extends RuntimeException {
    private static final long serialVersionUID = 1;

    Note(String text) {
        super(text, null, false, false);
    }
}
