package mininetty.loop;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.util.Objects;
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

    private final @Nullable EventExecutor executor;
    private final ListenerList listeners = new ListenerList();

    /** Null or UNCANCELLABLE while pending; then a Failure, NULL_RESULT or the result itself, which never changes. */
    private final AtomicReference<@Nullable Object> state = new AtomicReference<>();

    /** The state of a promise that has failed. */
    private record Failure(Throwable cause) {}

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

    /**
     * Succeeds with {@code result}, which may be null, unless the promise is done. Returns whether it did.
     *
     * <p>Threads may race to complete a promise, and with {@link #setUncancellable}. Exactly one call completes it, and
     * the outcome never changes. That call alone does {@link #notifyCompletion}, once the outcome can be seen.
     */
    @Override
    public boolean trySuccess(@Nullable V result) {
        // TODO 1.5: Store the result, unless another call was first.
        throw todo("1.5");
    }

    /** Like {@link #trySuccess}, but fails the promise. A null cause is a {@link NullPointerException}. */
    @Override
    public boolean tryFailure(Throwable cause) {
        // TODO 1.5: Store the failure, unless another call was first.
        throw todo("1.5");
    }

    /** Like {@link #trySuccess}, but returns this promise, or throws {@link IllegalStateException} if it was done. */
    @Override
    public Promise<V> setSuccess(@Nullable V result) {
        // TODO 1.5: Treat a second completion as a bug.
        throw todo("1.5");
    }

    /** Like {@link #tryFailure}, but returns this promise, or throws {@link IllegalStateException} if it was done. */
    @Override
    public Promise<V> setFailure(Throwable cause) {
        // TODO 1.5: Treat a second completion as a bug.
        throw todo("1.5");
    }

    /** Returns the result, or null if the promise is pending or has failed. It never waits. */
    @Override
    @SuppressWarnings("unchecked") // Only trySuccess stores anything but a marker or a Failure.
    public @Nullable V getNow() {
        // TODO 1.5: Turn the state back into the result.
        throw todo("1.5");
    }

    /** Tells the waiting threads and the listeners that the promise has just become done. */
    private void notifyCompletion() {
        wakeWaiters();
        notifyListeners();
    }

    /**
     * Blocks, using no CPU, until the promise is done or the time is up, and returns whether it is done. Any number of
     * threads may wait, and the promise may complete at any moment. The timeout may be zero, negative or as large as
     * Long.MAX_VALUE. An interrupt ends the wait with {@link InterruptedException}.
     *
     * <p>A promise that is done returns at once, on any thread. No other wait begins unless {@link #checkDeadLock}
     * allows it.
     */
    @Override
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        // TODO 1.6: Block until the promise is done or the time is up.
        throw todo("1.6");
    }

    /** Ends the wait of every thread in {@code await}. The promise is done when this is called. */
    private void wakeWaiters() {
        // TODO 1.6: Wake every waiter.
        todoLater("1.6");
    }

    /** Waits until the promise is done, and returns it. If it has failed, throws its {@link #cause()} itself. */
    @Override
    public Promise<V> sync() throws InterruptedException {
        // TODO 1.7: Wait, and turn a failure back into an exception.
        throw todo("1.7");
    }

    /** Like {@link #sync()}, but an interrupt does not end the wait, and the thread's interrupt flag stays set. */
    @Override
    public Promise<V> syncUninterruptibly() {
        // TODO 1.7: The same, whatever interrupts the wait.
        throw todo("1.7");
    }

    /**
     * Like {@link #await(long, TimeUnit)}, but an interrupt neither ends the wait nor makes it longer. If the thread
     * was interrupted before or during the call, its interrupt flag is set afterwards.
     */
    @Override
    public boolean awaitUninterruptibly(long timeout, TimeUnit unit) {
        // TODO 1.7: Go on waiting, and keep the interrupt for the caller.
        throw todo("1.7");
    }

    /**
     * Waits until the promise is done, and returns its result. A cause that is a {@link CancellationException} is
     * thrown as it is, and any other inside an {@link ExecutionException}.
     */
    @Override
    public @Nullable V get() throws InterruptedException, ExecutionException {
        // TODO 1.7: Report the outcome as the JDK's futures do.
        throw todo("1.7");
    }

    /** Like {@link #get()}, but throws {@link TimeoutException} if the promise is not done in time. */
    @Override
    public @Nullable V get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        // TODO 1.7: The same, with a time limit.
        throw todo("1.7");
    }

    /**
     * Has the listener called once the promise is done, after all listeners that were added before it. Returns this
     * promise. A null listener is a {@link NullPointerException}.
     *
     * <p>The promise may be done already, and another thread may complete it at any moment during this call.
     */
    @Override
    public Promise<V> addListener(GenericFutureListener<? extends Future<? super V>> listener) {
        // TODO 1.9: A late listener must not be forgotten, nor overtake the others.
        throw todo("1.9");
    }

    @Override
    public Promise<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener) {
        listeners.remove(Objects.requireNonNull(listener, "listener"));
        return this;
    }

    /**
     * Gets the waiting listeners of this done promise called on its {@link #executor()}. Any thread may call this. With
     * no listeners, it gives the executor no task.
     *
     * <p>On the executor's own thread they have run when this returns, unless {@link #tryNotifyInline} declines.
     * Otherwise they run in a task. With no executor, or one that rejects the task, they are left to {@link
     * #notifyWithoutLoop}.
     */
    private void notifyListeners() {
        // TODO 1.9: Choose the thread that the listeners run on.
        todoLater("1.9");
    }

    /** Calls the waiting listeners now, on this thread. */
    private void runQueuedListeners() {
        listeners.callAll(this);
    }

    /**
     * Calls the listeners now and returns true, unless this thread is inside {@code MAX_LISTENER_DEPTH} calls of this
     * method already, for whichever promises. Then it calls none and returns false.
     */
    private boolean tryNotifyInline() {
        // TODO 1.10: Limit the depth.
        todoLater("1.10");
        runQueuedListeners(); return true;
    }

    /**
     * Calls the listeners on this thread, for a promise that has no loop to send a task to.
     *
     * <p>Those listeners may complete more such promises, in a chain of any length, and the stack must not overflow.
     * All of their listeners have run when the thread's outermost call of this method returns.
     */
    private void notifyWithoutLoop() {
        // TODO 1.10: Replace the recursion with a loop.
        todoLater("1.10");
        runQueuedListeners();
    }

    /** Throws {@link BlockingOperationException} if there is an {@link #executor()} and the caller is its thread. */
    protected void checkDeadLock() {
        // TODO 1.11: Refuse to let the loop wait for itself.
        todoLater("1.11");
    }

    /**
     * Completes the promise as CANCELLED, unless it is done or uncancellable, and returns whether it did. Waiters and
     * listeners are told as for any completion. Other threads may complete it or make it uncancellable at any moment.
     *
     * <p>The argument is ignored: the thread is shared, so an interrupt could hit someone else's task.
     */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        // TODO 1.15: Complete as cancelled, but only if the work has not begun.
        throw todo("1.15");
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
    public String toString() {
        return "Promise(" + (isSuccess() ? "success: " + getNow() : Objects.toString(cause(), "pending")) + ")";
    }
}
