package mininetty.kit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.todo.Todo;
import mininetty.todo.UnsolvedStepError;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.opentest4j.TestAbortedException;

/**
 * One run of one test. The test has a thread of its own while JUnit's thread watches, so the first failure on any
 * thread ends the test, wherever its own thread is blocked.
 */
final class Trial implements AutoCloseable {
    private static final Duration CLEANUP_AFTER_FAILURE = Duration.ofSeconds(1);
    private static volatile @Nullable Trial current;

    final TestThreads threads = new TestThreads(this);
    final Deque<AutoCloseable> cleanups = new ConcurrentLinkedDeque<>();
    final List<Events> recorders = new CopyOnWriteArrayList<>();
    final LogBook logs = new LogBook();
    final OpenResources resources = new OpenResources();
    final Patience patience;

    private final @Nullable StepId step;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private ExecutorService testThread = newThread("test");
    private volatile CountDownLatch news = new CountDownLatch(1);
    private volatile boolean cleaningUp;
    private volatile boolean cleanupReachedTodo;
    private volatile boolean over;

    private Trial(@Nullable StepId step, int seconds) {
        this.step = step;
        patience = new Patience(threads, seconds);
    }

    static Trial start(@Nullable StepId step, int seconds) {
        TrackingSelectorProvider.install();
        Logs.capture("mininetty");
        Todo.onHit(hit -> ofCaller().ifPresent(trial -> trial.reached(hit)));
        Trial trial = new Trial(step, seconds);
        current = trial;
        return trial;
    }

    /** The running test. A thread that an earlier test left behind stops here for good, and disturbs no other. */
    static Optional<Trial> ofCaller() {
        TestThreads.parkIfAbandoned();
        return Optional.ofNullable(current);
    }

    static Trial required() {
        return ofCaller().orElseThrow(() -> new IllegalStateException("Only a @Step or @Supervised test can do this"));
    }

    boolean isCleaningUp() {
        return cleaningUp;
    }

    /** Ends the test with this failure, unless it has one already or has got as far as cleaning up. */
    void fail(Throwable cause) {
        if (!cleaningUp && failure.compareAndSet(null, cause)) {
            news.countDown();
        }
    }

    private void reached(Todo.Hit hit) {
        if (cleaningUp) {
            cleanupReachedTodo = true;
        } else if (!hit.harmless() || step == null || StepId.parse(hit.step()).compareTo(step) <= 0) {
            fail(new UnsolvedStepError(hit));
        }
    }

    /** Runs a constructor, a set-up method or the test method. */
    <T extends @Nullable Object> T run(Invocation<T> part) throws Throwable {
        CompletableFuture<T> result = submit(part, this::fail);
        while (!result.isDone() && failure.get() == null) {
            if (!news.await(Patience.TICK_MILLIS, MILLISECONDS)) {
                patience.tick().ifPresent(this::fail);
            }
        }
        Throwable cause = failure.get();
        if (cause != null) {
            if (!(cause instanceof TestAbortedException || cause instanceof UnsolvedStepError)) {
                recorders.forEach(events -> events.attachTo(cause));
            }
            throw cause;
        }
        return result.join();
    }

    private <T extends @Nullable Object> CompletableFuture<T> submit(
            Invocation<T> part, java.util.function.Consumer<Throwable> onFailure) {
        CompletableFuture<T> result = new CompletableFuture<>();
        CountDownLatch done = new CountDownLatch(1);
        news = done;
        testThread.execute(() -> {
            patience.watchCaller();
            try {
                result.complete(part.proceed());
            } catch (Throwable t) {
                onFailure.accept(t);
                result.completeExceptionally(t);
            } finally {
                done.countDown();
            }
        });
        return result;
    }

    /** Runs one clean-up action. Its failure counts only if all else went well and no TODO stood in its way. */
    void runCleanup(Invocation<@Nullable Void> action) throws InterruptedException {
        beginCleanup();
        AtomicReference<@Nullable Throwable> problem = new AtomicReference<>();
        CompletableFuture<@Nullable Void> result = submit(action, problem::set);
        while (!result.isDone() && !news.await(Patience.TICK_MILLIS, MILLISECONDS)) {
            Optional<AssertionError> hang = patience.tick();
            if (hang.isPresent() || (cleanupReachedTodo && patience.stoodStillFor(Duration.ofMillis(200)))) {
                problem.set(hang.orElse(null));
                replaceThread();
                break;
            }
        }
        Throwable cause = problem.get();
        if (cause != null && !cleanupReachedTodo && failure.compareAndSet(null, cause)) {
            patience.restart(CLEANUP_AFTER_FAILURE);
            cleanupFailure = new AssertionError("The test passed, but cleaning up failed: " + cause.getMessage(), cause);
        }
    }

    private @Nullable AssertionError cleanupFailure;

    private void beginCleanup() {
        if (!cleaningUp) {
            cleaningUp = true;
            resources.addRegisteredChannels();
            if (failure.get() != null) {
                replaceThread();
                patience.restart(CLEANUP_AFTER_FAILURE);
            } else {
                patience.restart();
            }
        }
    }

    private void replaceThread() {
        testThread.shutdownNow();
        testThread = newThread("clean-up");
    }

    private ExecutorService newThread(String name) {
        return Executors.newSingleThreadExecutor(task -> threads.newThread(task, name));
    }

    @Override
    public void close() throws InterruptedException {
        if (over) {
            return;
        }
        over = true;
        try {
            beginCleanup();
            for (AutoCloseable next = cleanups.pollLast(); next != null; next = cleanups.pollLast()) {
                AutoCloseable action = next;
                runCleanup(() -> {
                    action.close();
                    return null;
                });
            }
            if (failure.get() == null && !cleanupReachedTodo) {
                runCleanup(() -> {
                    threads.requireAllEnded();
                    resources.requireAllClosed();
                    return null;
                });
            }
        } finally {
            testThread.shutdownNow();
            threads.abandon();
            resources.closeAll();
            current = null;
        }
        if (cleanupFailure != null) {
            throw cleanupFailure;
        }
    }
}
