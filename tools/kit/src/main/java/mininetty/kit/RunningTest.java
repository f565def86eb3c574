package mininetty.kit;

import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.todo.Todo;
import mininetty.todo.UnsolvedStepError;
import org.jspecify.annotations.Nullable;

/** One run of one test: what it has made, and its first failure, which any thread may report. */
final class RunningTest {
    private static volatile @Nullable RunningTest current;

    final TestThreads threads = new TestThreads(this);
    final Deque<AutoCloseable> cleanups = new ConcurrentLinkedDeque<>();
    final List<Events> recorders = new CopyOnWriteArrayList<>();
    final CapturedLogs logs = new CapturedLogs();
    final OpenResources resources = new OpenResources();
    final HangDetector hangDetector;

    /** The run of a {@link Race} that is being played or checked. */
    volatile @Nullable Scheduler race;

    private final @Nullable StepId step;
    private @Nullable Throwable failure;
    private volatile boolean cleaningUp;
    private volatile boolean cleanupReachedTodo;

    private RunningTest(@Nullable StepId step, int seconds) {
        this.step = step;
        hangDetector = new HangDetector(threads, seconds);
    }

    static RunningTest start(@Nullable StepId step, int seconds) {
        TrackingSelectorProvider.install();
        LimitedOutput.install();
        Heap.setReserveAside();
        Logs.capture("mininetty");
        Todo.onHit(hit -> ofCaller().ifPresent(test -> test.reached(hit)));
        RunningTest test = new RunningTest(step, seconds);
        current = test;
        return test;
    }

    /** The running test. A thread that an earlier test left behind stops here for good, and disturbs no other. */
    static Optional<RunningTest> ofCaller() {
        TestThreads.parkIfAbandoned();
        return Optional.ofNullable(current);
    }

    static RunningTest required() {
        return ofCaller().orElseThrow(() -> new IllegalStateException("Only a @Step or @Supervised test can do this"));
    }

    /** Ends the test with this failure, unless it has one already or has got as far as cleaning up. */
    synchronized void fail(Throwable cause) {
        if (!cleaningUp && failure == null) {
            failure = cause;
            TestObserver.current().failed(cause);
            notifyAll();
        }
    }

    /** Fails the test for an exception that the calling thread has logged or died of, unless the test expects it. */
    void failUnlessExpected(Throwable thrown, String how) {
        if (thrown instanceof OutOfMemoryError && !logs.expectsAny()) {
            fail(thrown);
        } else if (!logs.expects(thrown)) {
            fail(new AssertionError(
                    "Thread \"" + Thread.currentThread().getName() + "\" " + how + " " + thrown, thrown));
        }
    }

    synchronized @Nullable Throwable failure() {
        return failure;
    }

    private void reached(Todo.Hit hit) {
        if (cleaningUp) {
            cleanupReachedTodo = true;
        } else if (!hit.harmless() || step == null || StepId.parse(hit.step()).compareTo(step) <= 0) {
            fail(new UnsolvedStepError(hit));
        }
    }

    synchronized void beginCleanup() {
        cleaningUp = true;
        TestObserver.current().ended();
    }

    boolean isCleaningUp() {
        return cleaningUp;
    }

    /** If so, a later step is needed to clean up, and what is left over is nobody's mistake. */
    boolean cleanupReachedTodo() {
        return cleanupReachedTodo;
    }

    /** Adds what the test saw and printed to its failure. */
    void explain(Throwable cause) {
        Scheduler run = race;
        if (run != null && !run.turns().isEmpty()) {
            cause.addSuppressed(new Note(InterleavingTable.of(run.names(), run.turns())));
        }
        recorders.forEach(events -> events.attachTo(cause));
        threads.output.attachTo(cause);
    }

    void end() throws InterruptedException {
        current = null;
        threads.abandon();
        resources.closeAll();
    }
}
