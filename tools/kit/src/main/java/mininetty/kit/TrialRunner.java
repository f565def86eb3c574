package mininetty.kit;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import mininetty.todo.UnsolvedStepError;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.TestAbortedException;

/**
 * Runs the parts of a test on a thread of its own while JUnit's thread watches. So the first failure on any thread
 * ends the test, wherever its own thread is blocked.
 */
final class TrialRunner implements AutoCloseable {
    private static final Duration CLEANUP_AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration CLEANUP_AFTER_TODO = Duration.ofMillis(200);

    private final Trial trial;
    private final RunBudget budget;
    private ExecutorService testThread;
    private @Nullable Throwable cleanupFailure;
    private boolean failureThrown;
    private boolean ended;

    TrialRunner(Trial trial, RunBudget budget) {
        this.trial = trial;
        this.budget = budget;
        testThread = newThread("test");
    }

    /** Runs a constructor, a set-up method or the test method. */
    <T extends @Nullable Object> T run(Invocation<T> part) throws Throwable {
        CompletableFuture<T> result = submit(part, trial::fail);
        if (!watch(result) || trial.failure() instanceof OutOfMemoryError) {
            throw outOfMemory();
        }
        Throwable failure = trial.failure();
        if (failure != null) {
            throw verdict(failure);
        }
        return result.join();
    }

    /** Waits for the part to end or the test to fail. Returns false if memory runs short first. */
    private boolean watch(CompletableFuture<?> part) throws InterruptedException {
        try {
            while (!awaitOneTick(part) && trial.failure() == null) {
                if (Heap.isFillingUp()) {
                    return false;
                }
                if (budget.isSpent()) {
                    trial.fail(RunBudget.skip());
                }
                trial.patience.tick().ifPresent(trial::fail);
            }
            return true;
        } catch (OutOfMemoryError e) {
            return false;
        }
    }

    /** Runs one clean-up action, as far as it gets. */
    void runCleanup(Executable action) throws InterruptedException {
        beginCleanup();
        AtomicReference<@Nullable Throwable> problem = new AtomicReference<>();
        Invocation<Executable> part = () -> {
            action.execute();
            return action;
        };
        CompletableFuture<?> result = submit(part, cause -> problem.compareAndSet(null, cause));
        while (!awaitOneTick(result)) {
            Optional<Hang> hang = trial.patience.tick();
            if (hang.isPresent() || (trial.cleanupReachedTodo() && trial.patience.stoodStillFor(CLEANUP_AFTER_TODO))) {
                hang.ifPresent(problem::set);
                leaveThreadBehind();
                break;
            }
        }
        if (isClean()) {
            cleanupFailure = problem.get();
        }
    }

    /** Cleans up, looks for leaks, and throws the failure that JUnit has not seen yet. */
    @Override
    public void close() throws InterruptedException {
        if (ended) {
            return;
        }
        beginCleanup();
        while (!trial.cleanups.isEmpty()) {
            runCleanup(trial.cleanups.removeLast()::close);
        }
        if (isClean()) {
            runCleanup(trial.threads::requireAllEnded);
        }
        if (isClean()) {
            runCleanup(trial.resources::requireAllClosed);
        }
        end();
        Throwable late = trial.failure();
        if (late != null && !failureThrown) {
            throw new AssertionError(late.getMessage(), verdict(late));
        }
        if (cleanupFailure != null) {
            Throwable cause = verdict(cleanupFailure);
            throw new AssertionError("The test passed, but cleaning up failed. " + cause.getMessage(), cause);
        }
    }

    boolean hasEnded() {
        return ended;
    }

    private boolean isClean() {
        return trial.failure() == null && cleanupFailure == null && !trial.cleanupReachedTodo();
    }

    private Throwable verdict(Throwable failure) {
        failureThrown = true;
        if (failure instanceof TestAbortedException) {
            return failure;
        }
        budget.noteFailure(failure);
        if (!(failure instanceof UnsolvedStepError)) {
            trial.explain(failure);
        }
        return failure;
    }

    /** Gives up the run at once, without cleaning up: there is no memory to do it in. */
    private AssertionError outOfMemory() throws InterruptedException {
        Map<Thread, StackTraceElement[]> stacks = trial.threads.stacks();
        trial.threads.disown();
        try {
            // From Java 21 on, an idle pool thread keeps asking a full heap for memory.
            testThread.shutdownNow();
        } catch (OutOfMemoryError full) {
            // It has told its thread by then.
        }
        Heap.recover();
        String message =
                "Out of memory. Does something add to a collection without end?" + TestThreads.positions(stacks);
        budget.endNow();
        end();
        Throwable lastWords = trial.threads.lastUncaught();
        return new AssertionError(message, lastWords == null ? trial.failure() : lastWords);
    }

    private <T extends @Nullable Object> CompletableFuture<T> submit(
            Invocation<T> part, Consumer<Throwable> onFailure) {
        CompletableFuture<T> result = new CompletableFuture<>();
        testThread.execute(() -> {
            trial.patience.watchCaller();
            try {
                result.complete(part.proceed());
            } catch (Throwable t) {
                onFailure.accept(t);
                result.completeExceptionally(t);
            }
            synchronized (trial) {
                trial.notifyAll();
            }
        });
        return result;
    }

    /** Says whether the part is done. A failure cuts the wait short too. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private boolean awaitOneTick(CompletableFuture<?> part) throws InterruptedException {
        synchronized (trial) {
            if (!part.isDone()) {
                trial.wait(Patience.TICK_MILLIS);
            }
            return part.isDone();
        }
    }

    private void beginCleanup() {
        if (!trial.isCleaningUp()) {
            trial.beginCleanup();
            trial.resources.addRegisteredChannels();
            trial.patience.restart();
            if (trial.failure() != null) {
                leaveThreadBehind();
            }
        }
    }

    private void leaveThreadBehind() {
        testThread.shutdownNow();
        testThread = newThread("clean-up");
        trial.patience.restart(CLEANUP_AFTER_FAILURE);
    }

    private ExecutorService newThread(String name) {
        return Executors.newSingleThreadExecutor(task -> trial.threads.newThread(task, name));
    }

    private void end() throws InterruptedException {
        ended = true;
        testThread.shutdownNow();
        trial.end();
    }
}
