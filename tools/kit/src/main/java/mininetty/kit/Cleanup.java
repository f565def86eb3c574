package mininetty.kit;

/** What to undo when the running test ends, passed or failed. The last registered runs first. */
public final class Cleanup {
    private Cleanup() {}

    public static void afterTest(AutoCloseable action) {
        RunningTest.required().cleanups.add(action);
    }

    public static <T extends AutoCloseable> T closeAfterTest(T resource) {
        afterTest(resource);
        return resource;
    }
}
