package mininetty.kit;

/** Is told how the running test goes, each time on the thread where it happens. It must not throw. */
public abstract class TestObserver {
    private static volatile TestObserver current = new TestObserver() {};

    public static TestObserver current() {
        return current;
    }

    /** A JVM has one observer. */
    public static void install(TestObserver observer) {
        current = observer;
    }

    /** Something was added to an {@link Events}. */
    public void saw(String event) {}

    /** The test's first failure. A {@link Hang} comes from a thread that is not the test's. */
    public void failed(Throwable cause) {}

    /** All that follows is clean-up. */
    public void ended() {}
}
