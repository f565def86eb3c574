package mininetty.tally;

/** Names a number that was left out. */
public class Rejected extends RuntimeException {
    public Rejected(int number) {
        super("rejected " + number);
        // STEP 1.3: Give the cause.
        initCause(new ArithmeticException());
    }
}
