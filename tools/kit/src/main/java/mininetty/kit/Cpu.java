package mininetty.kit;

import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Tells a thread that sleeps from one that spins. */
public final class Cpu {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Longer than the 16 ms in which Windows counts CPU time. */
    private static final Duration WINDOW = Duration.ofMillis(50);

    private static final Duration NOISE = Duration.ofNanos(100_000);
    private static final Duration SPIN = Duration.ofMillis(700);

    private Cpu() {}

    /** Returns once the thread blocks and burns no CPU. Fails, with the usual reasons, if it keeps running. */
    public static void assertIdle(Thread thread) {
        long start = nanosUsedBy(thread);
        Await.until("thread \"" + thread.getName() + "\" to fall idle, without polling", () -> {
            if (nanosUsedBy(thread) - start > SPIN.toNanos()) {
                throw new AssertionError(spin(thread));
            }
            return restsForOneWindow(thread);
        });
    }

    /** Like {@link #assertIdle}, and the thread waits or has ended. One that was just notified only looks idle. */
    public static void assertWaitsOrEnded(Thread thread) {
        assertIdle(thread);
        Set<Thread.State> atRest = Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING, Thread.State.TERMINATED);
        Await.until("thread \"" + thread.getName() + "\" to wait, or to end", () -> atRest.contains(thread.getState()));
    }

    /** Whether the thread is running now, and uses CPU over the next moment. */
    static boolean isBusy(Thread thread) {
        if (thread.getState() != Thread.State.RUNNABLE) {
            return false;
        }
        long before = nanosUsedBy(thread);
        LockSupport.parkNanos(WINDOW.toNanos());
        return nanosUsedBy(thread) - before > WINDOW.toNanos() / 20 || !isBlocked(thread);
    }

    private static boolean restsForOneWindow(Thread thread) {
        long before = nanosUsedBy(thread);
        long end = System.nanoTime() + (long) (WINDOW.toNanos() * crowding());
        // No CPU alone proves nothing: on a busy machine a spinning thread may get none for a while.
        while (isBlocked(thread) && nanosUsedBy(thread) - before <= NOISE.toNanos()) {
            if (System.nanoTime() - end >= 0) {
                return true;
            }
            LockSupport.parkNanos(WINDOW.toNanos() / 5);
        }
        return false;
    }

    /** How many threads wait for each processor, from 1 to 8: a spinner may be kept waiting that much longer. */
    private static double crowding() {
        OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
        return Math.max(1, Math.min(8, system.getSystemLoadAverage() / system.getAvailableProcessors()));
    }

    private static boolean isBlocked(Thread thread) {
        return thread.getState() != Thread.State.RUNNABLE
                || Arrays.stream(thread.getStackTrace()).limit(1).anyMatch(StackTraceElement::isNativeMethod);
    }

    private static String spin(Thread thread) {
        return """
                Thread "%s" burns CPU although it has nothing to do.
                %s
                The usual reasons: polling instead of blocking; an interrupt flag left set; a wait of zero;
                OP_WRITE or OP_CONNECT left set; OP_READ kept after end of stream; selected keys not cleared.""".formatted(thread.getName(), Frames.positionOf(thread, thread.getStackTrace()));
    }

    @SuppressWarnings("deprecation") // Its replacement, threadId(), needs Java 19.
    static long nanosUsedBy(Thread thread) {
        return Math.max(0, THREADS.getThreadCpuTime(thread.getId()));
    }
}
