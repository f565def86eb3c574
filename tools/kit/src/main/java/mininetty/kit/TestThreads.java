package mininetty.kit;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** All threads of one test. A new thread joins the group of the one that made it, so none escapes. */
final class TestThreads extends ThreadGroup {
    private volatile @Nullable Trial trial;

    TestThreads(Trial trial) {
        super("test");
        this.trial = trial;
    }

    Thread newThread(Runnable task, String name) {
        Thread thread = new Thread(this, task, name);
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable cause) {
        Trial running = trial;
        if (running != null && !running.logs.expects(cause)) {
            running.fail(new AssertionError("Thread \"" + thread.getName() + "\" died of " + cause, cause));
        }
    }

    List<Thread> alive() {
        Thread[] found = new Thread[activeCount() + 16];
        return Arrays.asList(found).subList(0, enumerate(found));
    }

    /** The threads that are inside our code, which leaves out the pools that the JDK starts for itself. */
    private List<Thread> inOurCode() {
        return alive().stream()
                .filter(thread -> !thread.equals(Thread.currentThread()))
                .filter(thread -> Arrays.stream(thread.getStackTrace()).anyMatch(Frames::isOurs))
                .toList();
    }

    long cpuNanos() {
        return alive().stream().mapToLong(Cpu::nanosUsedBy).sum();
    }

    AssertionError hang(String message) {
        return new AssertionError(message + positions(inOurCode()));
    }

    void requireAllEnded() {
        Await.until("every thread to end once the test is over", () -> inOurCode().isEmpty());
    }

    private static String positions(List<Thread> threads) {
        return threads.stream().map(thread -> "\n" + Frames.positionOf(thread)).collect(joining());
    }

    void abandon() {
        trial = null;
        inOurCode().forEach(Thread::interrupt);
    }

    /** Java cannot kill a thread, but one that outlives its test can be held when it next calls the kit. */
    static void parkIfAbandoned() {
        while (Thread.currentThread().getThreadGroup() instanceof TestThreads group && group.trial == null) {
            Thread.interrupted();
            LockSupport.park();
        }
    }
}
