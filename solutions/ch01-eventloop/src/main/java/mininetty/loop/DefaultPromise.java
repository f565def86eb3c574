package mininetty.loop;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A promise that any thread may complete or wait for, and whose listeners run on one executor. */
public class DefaultPromise<V> extends AbstractPromise<V> {
    /** How many promises may be notifying inside one another on a thread before the next one becomes a task. */
    private static final int MAX_LISTENER_DEPTH = 8;

    private static final ThreadLocal<Nesting> NESTING = ThreadLocal.withInitial(Nesting::new);

    private final @Nullable EventExecutor executor;

    /** Set before a thread waits on this promise's monitor, so that completing takes the lock only when it must. */
    private volatile boolean hasWaiters;

    private static final class Nesting {
        int depth;
        boolean workingOffBacklog;
        final Queue<DefaultPromise<?>> backlog = new ArrayDeque<>();
    }

    public DefaultPromise(EventExecutor executor) {
        this.executor = Objects.requireNonNull(executor, "executor");
    }

    /** For a subclass that overrides {@link #executor()}. */
    protected DefaultPromise() {
        executor = null;
    }

    /** Returns the executor that runs the listeners, or null if there is none yet. */
    protected @Nullable EventExecutor executor() {
        return executor;
    }

    /** Completes with {@code result}. Null is a valid result, but a null state means pending: see NULL_RESULT. */
    @Override
    public boolean trySuccess(@Nullable V result) {
        // STEP 1.4: Complete with the state that stands for this result. [until then: return false;]
        return complete(result == null ? NULL_RESULT : result);
    }

    @Override
    public boolean tryFailure(Throwable cause) {
        return complete(new Failure(Objects.requireNonNull(cause, "cause")));
    }

    /**
     * Moves the state from either pending state to {@code outcome}, then calls {@link #announceCompletion}.
     *
     * <p>Threads may race here, and with {@code setUncancellable}. Exactly one of those that complete returns true.
     */
    private boolean complete(Object outcome) {
        // STEP 1.4: Let only the first caller through.
        for (Object seen = state; isPending(seen); seen = state) {
            if (compareAndSetState(seen, outcome)) {
                announceCompletion();
                return true;
            }
        }
        return false;
    }

    /** Wakes the threads that wait on this promise's monitor, and notifies the listeners. */
    private void announceCompletion() {
        if (hasWaiters) {
            synchronized (this) {
                notifyAll();
            }
        }
        if (hasQueuedListeners()) {
            notifyListeners();
        }
    }

    /**
     * Waits on this promise's monitor until the promise is done or the time is up, and returns whether it is done.
     *
     * <p>A promise that is done returns at once, on any thread. Otherwise call {@link #checkDeadLock} first, and set
     * {@code hasWaiters} before the last look at the state. The timeout may be as large as {@code Long.MAX_VALUE}.
     */
    @Override
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        // STEP 1.4: Block until the promise is done or the time is up.
        if (isDone()) {
            return true;
        }
        checkDeadLock();
        long start = System.nanoTime();
        long limit = unit.toNanos(timeout);
        synchronized (this) {
            hasWaiters = true;
            // A monitor may wake a thread for no reason, so look again each time.
            for (long left = limit; !isDone() && left > 0; left = limit - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        }
        return isDone();
    }

    /** Waits, then throws the cause itself if there is one ({@link #throwUnwrapped}). Returns this promise. */
    @Override
    public Promise<V> sync() throws InterruptedException {
        // STEP 1.4: Wait, and turn a failure back into an exception.
        Throwable cause = await().cause();
        if (cause != null) {
            throwUnwrapped(cause);
        }
        return this;
    }

    /**
     * Queues the listener ({@link #queueListener}) and, if the promise is done, has it notified. Returns this promise.
     *
     * <p>Another thread may complete the promise at any moment during this call.
     */
    @Override
    public Promise<V> addListener(GenericFutureListener<? extends Future<? super V>> listener) {
        // STEP 1.5: Queue the listener; a late one must not be forgotten, nor jump the queue.
        queueListener(listener);
        // Looking after queueing: either the completing thread sees the listener, or we see it complete.
        if (isDone()) {
            notifyListeners();
        }
        return this;
    }

    /**
     * Gets {@link #runQueuedListeners} called on the {@link #executor()}.
     *
     * <p>On the executor's own thread that happens inline, unless MAX_LISTENER_DEPTH promises are notifying on this
     * thread already (count them in NESTING). In every other case it is a task. With no executor, or one that rejects
     * the task, fall back on {@link #notifyWithoutLoop}.
     */
    private void notifyListeners() {
        // STEP 1.5: Choose the thread that the listeners run on.
        EventExecutor executor = executor();
        Nesting nesting = NESTING.get();
        if (executor == null) {
            notifyWithoutLoop();
        } else if (executor.inEventLoop() && nesting.depth < MAX_LISTENER_DEPTH) {
            nesting.depth++;
            try {
                runQueuedListeners();
            } finally {
                nesting.depth--;
            }
        } else {
            try {
                executor.execute(this::runQueuedListeners);
            } catch (RejectedExecutionException shutDown) {
                // Listeners often release something, so the wrong thread is better than never.
                notifyWithoutLoop();
            }
        }
    }

    /** Runs the listeners on the calling thread. Promises that they complete wait in line, to spare the stack. */
    private void notifyWithoutLoop() {
        Nesting nesting = NESTING.get();
        nesting.backlog.add(this);
        if (nesting.workingOffBacklog) {
            return;
        }
        nesting.workingOffBacklog = true;
        try {
            while (!nesting.backlog.isEmpty()) {
                nesting.backlog.remove().runQueuedListeners();
            }
        } finally {
            nesting.workingOffBacklog = false;
        }
    }

    /** Throws {@link BlockingOperationException} if there is an {@link #executor()} and the caller is its thread. */
    protected void checkDeadLock() {
        // STEP 1.6: Refuse to let the loop wait for itself. [until then: nothing]
        EventExecutor executor = executor();
        if (executor != null && executor.inEventLoop()) {
            throw new BlockingOperationException("waiting here would block the loop; use addListener instead");
        }
    }

    /**
     * Completes with the CANCELLED state, unless the promise is done or UNCANCELLABLE. Returns whether it did.
     *
     * <p>The argument is ignored: the thread is shared, so interrupting it could hit someone else's task.
     */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        // STEP 1.9: Complete as cancelled, but only if the work has not begun.
        if (!compareAndSetState(null, CANCELLED)) {
            return false;
        }
        announceCompletion();
        return true;
    }
}
