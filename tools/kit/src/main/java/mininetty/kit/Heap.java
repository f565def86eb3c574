package mininetty.kit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import org.jspecify.annotations.Nullable;

/** Notices an endless allocation, and keeps enough memory aside to report it. */
final class Heap {
    private static final Runtime RUNTIME = Runtime.getRuntime();
    private static final long LONGEST_WAIT = SECONDS.toNanos(5);

    private static volatile byte @Nullable [] reserve;
    private static volatile boolean ranOut;

    private Heap() {}

    static void setReserveAside() {
        if (reserve == null && !ranOut) {
            reserve = new byte[16 << 20];
        }
    }

    static boolean isFillingUp() {
        if (!isMostlyUsed()) {
            return false;
        }
        System.gc();
        return isMostlyUsed();
    }

    private static boolean isMostlyUsed() {
        return RUNTIME.totalMemory() - RUNTIME.freeMemory() > RUNTIME.maxMemory() / 5 * 3;
    }

    /** The culprit cannot be stopped and would eat the reserve too, so it is left to run out of memory first. */
    static void releaseReserveAfter(Thread[] suspects) throws InterruptedException {
        long start = System.nanoTime();
        for (Thread suspect : suspects) {
            while (suspect.getState() == Thread.State.RUNNABLE && System.nanoTime() - start < LONGEST_WAIT) {
                MILLISECONDS.timedJoin(suspect, Patience.TICK_MILLIS);
            }
        }
        releaseReserve();
    }

    static void releaseReserve() {
        reserve = null;
        ranOut = true;
    }

    static boolean hasRunOut() {
        return ranOut;
    }
}
