package mininetty.loop;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * What a promise stores, and the atomic moves that change it. {@link DefaultPromise} decides when to make them.
 *
 * <p>Any thread may call any method. Every write to a socket has a promise, so this one takes no lock to complete.
 */
public abstract class AbstractPromise<V> implements Promise<V> {
    /** The state of a promise that has succeeded with null, since a null state means "not done". */
    static final Object NULL_RESULT = new Object();

    /** The state of a promise that is not done and can no longer be cancelled. */
    static final Object UNCANCELLABLE = new Object();

    /** The state of a cancelled promise, until someone asks for its cause: stack traces are slow to make. */
    static final Failure CANCELLED = new Failure(new CancellationException());

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", Object.class);
    private static final VarHandle LISTENERS = Handles.field(MethodHandles.lookup(), "listeners", Queued.class);
    private static final Queued NOTIFYING = new Queued(null, null, true);

    /** Null or UNCANCELLABLE while pending; then a Failure, NULL_RESULT or the result itself, for good. */
    volatile @Nullable Object state;

    private volatile @Nullable Queued listeners;

    /** The state of a promise that has failed. */
    record Failure(Throwable cause) {}

    /** A stack of listeners, newest first. It is {@code busy} while a thread is calling earlier ones. */
    private record Queued(
            @Nullable GenericFutureListener<?> listener,
            @Nullable Queued older,
            boolean busy) {}

    /** Tells whether {@code state} is one of the two states of a promise that is not done. */
    static boolean isPending(@Nullable Object state) {
        return state == null || state == UNCANCELLABLE;
    }

    /** Changes the state to {@code next} if it is still {@code expected}, and tells whether it was. */
    final boolean compareAndSetState(@Nullable Object expected, Object next) {
        return STATE.compareAndSet(this, expected, next);
    }

    /** Like {@link #setUncancellable}, without its atomic move: for a promise that no other thread can see yet. */
    protected final void startUncancellable() {
        STATE.set(this, UNCANCELLABLE);
    }

    /** Puts a listener at the end of the queue, where it waits for {@link #runQueuedListeners}. */
    final void queueListener(GenericFutureListener<?> listener) {
        Objects.requireNonNull(listener, "listener");
        Queued older;
        do {
            older = listeners;
        } while (!LISTENERS.compareAndSet(this, older, new Queued(listener, older, older != null && older.busy)));
    }

    final boolean hasQueuedListeners() {
        return listeners != null;
    }

    /**
     * Calls the queued listeners here and now, oldest first, and logs what they throw. If a call is already under way,
     * up the stack or on another thread, that call takes them instead, which keeps the order.
     */
    final void runQueuedListeners() {
        Queued batch;
        do {
            batch = listeners;
            if (batch == null || batch.busy) {
                return;
            }
        } while (!LISTENERS.compareAndSet(this, batch, NOTIFYING));
        runOldestFirst(batch);
        while (!LISTENERS.compareAndSet(this, NOTIFYING, (Queued) null)) {
            runOldestFirst((Queued) LISTENERS.getAndSet(this, NOTIFYING));
        }
    }

    private void runOldestFirst(Queued newest) {
        if (newest.older != null) {
            Queued reversed = null;
            for (Queued node = newest.older; node != null; node = node.older) {
                reversed = new Queued(node.listener, reversed, false);
            }
            for (; reversed != null; reversed = reversed.older) {
                runListener(reversed.listener);
            }
        }
        runListener(newest.listener);
    }

    @SuppressWarnings("unchecked") // The signature of addListener is as near as Java gets to "a listener for my type".
    private void runListener(@Nullable GenericFutureListener<?> listener) {
        try {
            if (listener != null) {
                ((GenericFutureListener<Future<V>>) listener).operationComplete(this);
            }
        } catch (Throwable t) {
            Log.warn(DefaultPromise.class, "A listener threw an exception", t);
        }
    }

    /** Throws {@code cause} as it is, even if it is a checked exception. */
    @SuppressWarnings("unchecked")
    static <T extends Throwable> void throwUnwrapped(Throwable cause) throws T {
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
        return (state == null && compareAndSetState(null, UNCANCELLABLE)) || !isCancelled();
    }

    @Override
    public boolean isDone() {
        return !isPending(state);
    }

    @Override
    public boolean isSuccess() {
        return isDone() && !(state instanceof Failure);
    }

    @Override
    public boolean isCancellable() {
        return state == null;
    }

    @Override
    public boolean isCancelled() {
        return state instanceof Failure failure && failure.cause instanceof CancellationException;
    }

    @Override
    public @Nullable Throwable cause() {
        if (state == CANCELLED) {
            compareAndSetState(CANCELLED, new Failure(new CancellationException()));
        }
        return state instanceof Failure failure ? failure.cause : null;
    }

    @Override
    @SuppressWarnings("unchecked") // Only trySuccess stores anything but a marker or a Failure.
    public @Nullable V getNow() {
        return isSuccess() && state != NULL_RESULT ? (V) state : null;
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
        boolean interrupted = false;
        while (!isDone()) {
            try {
                await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return this;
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
