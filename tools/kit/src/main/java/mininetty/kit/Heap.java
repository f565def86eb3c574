package mininetty.kit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/** Notices an endless allocation, and keeps enough memory aside to report it. */
final class Heap {
    private static final Runtime RUNTIME = Runtime.getRuntime();
    private static final long TICK_NANOS = MILLISECONDS.toNanos(HangDetector.TICK_MILLIS);
    private static final int QUIET_TICKS = 15;
    private static final long LONGEST_WAIT_NANOS = SECONDS.toNanos(8);

    /** A tick this long was held up by the garbage collector, so somebody is still allocating. */
    private static final long COLLECTION_NANOS = 3 * TICK_NANOS;

    @SuppressWarnings("ArrayRecordComponent") // It is there to take up room.
    private record Block(@Nullable Block next, byte[] bytes) {}

    private static volatile @Nullable Block reserve;
    private static volatile boolean ranOut;

    private Heap() {}

    static void setReserveAside() {
        if (reserve == null && !ranOut) {
            reserve = new Block(null, new byte[16 << 20]);
            primeJUnit();
            LockSupport.parkNanos(0); // Linking the class later would need memory.
        }
    }

    /** A class that fails to initialize in a full heap stays broken, and JUnit loads some on its first exception. */
    private static void primeJUnit() {
        ReflectionSupport.tryToLoadClass("org.junit.platform.commons.util.ExceptionUtils")
                .andThenTry(type -> Class.forName(type.getName(), true, type.getClassLoader()));
    }

    static boolean isFillingUp() {
        if (!isMostlyUsed()) {
            return false;
        }
        System.gc();
        return isMostlyUsed();
    }

    private static boolean isMostlyUsed() {
        return used() > RUNTIME.maxMemory() / 2;
    }

    private static long used() {
        return RUNTIME.totalMemory() - RUNTIME.freeMemory();
    }

    /**
     * The culprit cannot be stopped, and would eat the reserve too. So take all that is left, let the culprit run out of
     * memory, and only then give it back.
     */
    static void recover() {
        takeAllThatIsLeft();
        long start = System.nanoTime();
        int quietTicks = 0;
        while (quietTicks < QUIET_TICKS && System.nanoTime() - start < LONGEST_WAIT_NANOS) {
            quietTicks = restsForOneTick() ? quietTicks + 1 : 0;
        }
        reserve = null;
        ranOut = true;
    }

    private static void takeAllThatIsLeft() {
        try {
            while (true) {
                reserve = new Block(reserve, new byte[1 << 20]);
            }
        } catch (OutOfMemoryError full) {
            // That was the aim.
        }
    }

    private static boolean restsForOneTick() {
        long usedBefore = used();
        long before = System.nanoTime();
        LockSupport.parkNanos(TICK_NANOS); // Unlike sleep, this allocates nothing.
        return used() == usedBefore && System.nanoTime() - before < COLLECTION_NANOS;
    }

    static boolean hasRunOut() {
        return ranOut;
    }
}
