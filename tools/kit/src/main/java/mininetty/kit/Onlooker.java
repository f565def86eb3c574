package mininetty.kit;

/** Is told how the running test goes, each time on the thread where it happens. It must not throw. */
public abstract class Onlooker {
    private static volatile Onlooker current = new Onlooker() {};

    public static Onlooker current() {
        return current;
    }

    /** A JVM has one onlooker. */
    public static void install(Onlooker onlooker) {
        current = onlooker;
    }

    /** Something was added to an {@link Events}. */
    public void saw(String event) {}

    /** The test's first failure. A {@link Hang} comes from a thread that is not the test's. */
    public void failed(Throwable cause) {}

    /** All that follows is clean-up. */
    public void ended() {}
}
