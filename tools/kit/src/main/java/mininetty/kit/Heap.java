package mininetty.kit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import org.jspecify.annotations.Nullable;

/** Notices an endless allocation, and keeps enough memory aside to report it. */
final class Heap {
    private static final Runtime RUNTIME = Runtime.getRuntime();
    private static final int QUIET_TICKS = 15;
    private static final long LONGEST_WAIT_NANOS = SECONDS.toNanos(8);

    /** A tick this long was held up by the garbage collector, so somebody is still allocating. */
    private static final long COLLECTION_NANOS = MILLISECONDS.toNanos(3 * Patience.TICK_MILLIS);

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
        return used() > RUNTIME.maxMemory() / 5 * 3;
    }

    private static long used() {
        return RUNTIME.totalMemory() - RUNTIME.freeMemory();
    }

    /**
     * Frees the reserve once the heap has come to rest. The culprit cannot be stopped and would eat the reserve too, so
     * it has to run out of memory first. Nothing here allocates.
     */
    static void recover() throws InterruptedException {
        long start = System.nanoTime();
        int quietTicks = 0;
        while (!ranOut && quietTicks < QUIET_TICKS && System.nanoTime() - start < LONGEST_WAIT_NANOS) {
            quietTicks = restsForOneTick() ? quietTicks + 1 : 0;
        }
        reserve = null;
        ranOut = true;
    }

    private static boolean restsForOneTick() throws InterruptedException {
        long usedBefore = used();
        long before = System.nanoTime();
        Thread.sleep(Patience.TICK_MILLIS);
        return used() == usedBefore && System.nanoTime() - before < COLLECTION_NANOS;
    }

    static boolean hasRunOut() {
        return ranOut;
    }
}
