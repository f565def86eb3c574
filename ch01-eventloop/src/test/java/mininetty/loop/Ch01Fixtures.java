package mininetty.loop;

import java.util.concurrent.ThreadFactory;
import mininetty.kit.Cleanup;
import mininetty.kit.ManualClock;
import mininetty.kit.TrackedThreads;

/** Makes the loops that the exercises run on, and stops them after each test. */
final class Ch01Fixtures {
    private Ch01Fixtures() {}

    static EventExecutor newLoop() {
        return newLoop(new TrackedThreads("loop"));
    }

    static EventExecutor newLoop(ThreadFactory threads) {
        return stopAfterTest(new DefaultEventExecutor(threads));
    }

    /** A loop whose time stands still until the test moves it. */
    static EventExecutor newLoop(ManualClock clock) {
        return stopAfterTest(new ManualClockLoop(new TrackedThreads("loop"), clock));
    }

    static <L extends EventExecutor> L stopAfterTest(L loop) {
        Cleanup.afterTest(loop::shutdownNow);
        return loop;
    }
}
