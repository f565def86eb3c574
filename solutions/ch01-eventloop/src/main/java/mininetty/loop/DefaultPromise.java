package mininetty.loop;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A promise that any thread may complete or wait for, and whose listeners run on one executor. */
public class DefaultPromise<V> implements Promise<V> {
    /** The state of a promise that has succeeded with null, since a null state means "not done". */
    private static final Object NULL_RESULT = new Object();

    /** The state of a promise that is not done and can no longer be cancelled. */
    private static final Object UNCANCELLABLE = new Object();

    /** The state of a cancelled promise, until someone asks for its cause: stack traces are slow to make. */
    private static final Failure CANCELLED = new Failure(new CancellationException());

    /** How many promises may be notifying inside one another on a thread before the next one becomes a task. */
    private static final int MAX_LISTENER_DEPTH = 8;

    private static final ThreadLocal<Nesting> NESTING = ThreadLocal.withInitial(Nesting::new);

    private final @Nullable EventExecutor executor;
    private final ListenerList listeners = new ListenerList();

    /** Null or UNCANCELLABLE while pending; then a Failure, NULL_RESULT or the result itself, which never changes. */
    private final AtomicReference<@Nullable Object> state = new AtomicReference<>();

    /** Set before a thread waits on this promise's monitor, so that completing takes the lock only when it must. */
    private volatile boolean hasWaiters;

    private record Failure(Throwable cause) {}

    private static final class Nesting {
        int depth;
        boolean drainingBacklog;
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
     * Moves the state from either pending state to {@code outcome}, then calls {@link #notifyCompletion}.
     *
     * <p>Threads may race here, and with {@code setUncancellable}. Exactly one of those that complete returns true.
     */
    private boolean complete(Object outcome) {
        // STEP 1.4: Let only the first caller through.
        for (Object seen = state.get(); isPending(seen); seen = state.get()) {
            if (state.compareAndSet(seen, outcome)) {
                notifyCompletion();
                return true;
            }
        }
        return false;
    }

    /** Wakes the threads that wait on this promise's monitor, and notifies the listeners. */
    private void notifyCompletion() {
        if (hasWaiters) {
            synchronized (this) {
                notifyAll();
            }
        }
        if (!listeners.isEmpty()) {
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
     * Adds the listener to the list and, if the promise is done, has it notified. Returns this promise.
     *
     * <p>Another thread may complete the promise at any moment during this call.
     */
    @Override
    public Promise<V> addListener(GenericFutureListener<? extends Future<? super V>> listener) {
        // STEP 1.5: Queue the listener; a late one must not be forgotten, nor jump the queue.
        listeners.add(Objects.requireNonNull(listener, "listener"));
        // Add, then check: either the completing thread sees the listener, or we see it complete.
        if (isDone()) {
            notifyListeners();
        }
        return this;
    }

    @Override
    public Promise<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener) {
        listeners.remove(Objects.requireNonNull(listener, "listener"));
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
            // Listeners often release something, so the wrong thread is better than never.
            Tasks.executeOrElse(executor, this::runQueuedListeners, shutDown -> notifyWithoutLoop());
        }
    }

    private void runQueuedListeners() {
        listeners.callAll(this);
    }

    /** Runs the listeners on the calling thread. Promises that they complete wait in line, to spare the stack. */
    private void notifyWithoutLoop() {
        Nesting nesting = NESTING.get();
        nesting.backlog.add(this);
        if (nesting.drainingBacklog) {
            return;
        }
        nesting.drainingBacklog = true;
        try {
            while (!nesting.backlog.isEmpty()) {
                nesting.backlog.remove().runQueuedListeners();
            }
        } finally {
            nesting.drainingBacklog = false;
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
        if (!state.compareAndSet(null, CANCELLED)) {
            return false;
        }
        notifyCompletion();
        return true;
    }

    /** Tells whether {@code state} is one of the two states of a promise that is not done. */
    private static boolean isPending(@Nullable Object state) {
        return state == null || state == UNCANCELLABLE;
    }

    /** Throws {@code cause} as it is, even if it is a checked exception. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void throwUnwrapped(Throwable cause) throws T {
        throw (T) cause;
    }

    @Override
    public Promise<V> setSuccess(@Nullable V result) {
        if (!trySuccess(result)) {
            throw new IllegalStateException("already complete: " + this);
        }
        return this;
    }

    @Override
    public Promise<V> setFailure(Throwable cause) {
        if (!tryFailure(cause)) {
            throw new IllegalStateException("already complete: " + this, cause);
        }
        return this;
    }

    @Override
    public boolean setUncancellable() {
        return (state.get() == null && state.compareAndSet(null, UNCANCELLABLE)) || !isCancelled();
    }

    @Override
    public boolean isDone() {
        return !isPending(state.get());
    }

    @Override
    public boolean isSuccess() {
        return isDone() && !(state.get() instanceof Failure);
    }

    @Override
    public boolean isCancellable() {
        return state.get() == null;
    }

    @Override
    public boolean isCancelled() {
        return state.get() instanceof Failure failure && failure.cause instanceof CancellationException;
    }

    @Override
    public @Nullable Throwable cause() {
        if (state.get() == CANCELLED) {
            state.compareAndSet(CANCELLED, new Failure(new CancellationException()));
        }
        return state.get() instanceof Failure failure ? failure.cause : null;
    }

    @Override
    @SuppressWarnings("unchecked") // Only trySuccess stores anything but a marker or a Failure.
    public @Nullable V getNow() {
        return isSuccess() && state.get() != NULL_RESULT ? (V) state.get() : null;
    }

    @Override
    public @Nullable V get() throws InterruptedException, ExecutionException {
        Throwable cause = await().cause();
        if (cause instanceof CancellationException cancelled) {
            throw cancelled;
        }
        if (cause != null) {
            throw new ExecutionException(cause);
        }
        return getNow();
    }

    @Override
    public @Nullable V get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (!await(timeout, unit)) {
            throw new TimeoutException();
        }
        return get();
    }

    @Override
    public Promise<V> await() throws InterruptedException {
        await(Long.MAX_VALUE, TimeUnit.NANOSECONDS); // 292 years
        return this;
    }

    @Override
    public Promise<V> awaitUninterruptibly() {
        awaitUninterruptibly(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        return this;
    }

    @Override
    public boolean awaitUninterruptibly(long timeout, TimeUnit unit) {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return await(
                            Math.max(0, unit.toNanos(timeout)) - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public Promise<V> syncUninterruptibly() {
        Throwable cause = awaitUninterruptibly().cause();
        if (cause != null) {
            throwUnwrapped(cause);
        }
        return this;
    }

    @Override
    public String toString() {
        String outcome = !isDone() ? "pending" : isSuccess() ? "success: " + getNow() : "failure: " + cause();
        return "Promise(" + outcome + ")";
    }
}
