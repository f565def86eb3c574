package mininetty.loop;

import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A thread and its task queue, from the first task to the last. Any thread may add tasks; only the loop thread takes
 * them. A subclass writes the loop itself and says how it sleeps.
 *
 * <p>Netty can also bound the queue and choose what happens to a task that does not fit.
 */
public abstract class SingleThreadEventExecutor extends AbstractEventExecutor {
    /** The loop pauses its tasks this often, so that they cannot starve its other duties. */
    private static final int TASKS_PER_BATCH = 64;

    /** A loop that is shutting down checks its state this often. */
    private static final long SHUTDOWN_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    final TaskQueue tasks = new TaskQueue();

    private final ThreadFactory threadFactory;
    private final AtomicBoolean started = new AtomicBoolean();
    private final AtomicReference<@Nullable ShutdownRequest> shutdownRequest = new AtomicReference<>();
    private final Promise<Void> terminationFuture = new DefaultPromise<>(this);
    private volatile @Nullable Thread thread;

    /** Set by the abrupt {@link #shutdown()}. */
    private volatile boolean stopped;

    /** When a task last ran, or else when the thread started. Loop thread only. */
    private long lastTaskAt;

    /** The terms of a graceful shutdown. The deadline is a {@link #nanoTime()}. */
    private record ShutdownRequest(long quietNanos, long deadline) {}

    protected SingleThreadEventExecutor(@Nullable EventExecutorGroup parent, ThreadFactory threadFactory) {
        super(parent);
        this.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
    }

    /** The loop: wait for work and do it, until {@link #confirmShutdown()} says to end. */
    protected abstract void run();

    /** Ends the loop's sleep, or keeps its next one from starting. Any thread may call this. */
    protected abstract void wakeUp();

    /**
     * Runs on the loop in each pass of a shutdown, while tasks may still be accepted. Returns false while the subclass
     * has work to finish, which keeps the loop alive until the timeout at most.
     */
    protected boolean prepareToShutDown() {
        return true;
    }

    /** Runs on the loop after its last task, to release what it holds. */
    protected void cleanup() {}

    /**
     * Starts the thread if need be, queues the task and wakes the loop. Any thread may call this.
     *
     * <p>Throws {@link #rejected()} if the executor {@link #isShutdown()} or the queue refuses the task. A null task
     * is a {@link NullPointerException}.
     */
    @Override
    public final void execute(Runnable task) {
        // STEP 1.1: Hand the task to the loop, even when the caller is the loop.
        Objects.requireNonNull(task, "task");
        startThread();
        // Only offer() can tell for sure: the loop may close its queue just after any check.
        if (stopped || !tasks.offer(task)) {
            throw rejected();
        }
        if (!inEventLoop()) {
            wakeUp();
        }
    }

    /** Calls {@link #launchThread()} unless that has been {@code started}. Many threads may arrive at once. */
    private void startThread() {
        // STEP 1.1: Start the thread exactly once.
        if (!started.get() && started.compareAndSet(false, true)) {
            launchThread();
        }
    }

    /** Tells whether {@code candidate} is the loop's {@code thread}, which may not exist yet. */
    @Override
    public final boolean inEventLoop(Thread candidate) {
        // STEP 1.1: Recognise the loop's own thread.
        return candidate == thread;
    }

    /**
     * Runs queued tasks in order, each through {@link #runSafely}, until none is left or TASKS_PER_BATCH have run.
     * Returns whether any ran.
     */
    final boolean runQueuedTasks() {
        // STEP 1.2: Run one batch of tasks.
        int count = 0;
        Runnable task;
        while (count < TASKS_PER_BATCH && (task = tasks.poll()) != null) {
            runSafely(task);
            count++;
        }
        return count > 0;
    }

    /** Runs a task. Whatever it throws goes to {@link Log#warn} and no further. */
    protected static void runSafely(Runnable task) {
        // STEP 1.2: One bad task must not take down all who share the loop.
        try {
            task.run();
        } catch (Throwable t) {
            Log.warn(SingleThreadEventExecutor.class, "A task threw an exception", t);
        }
    }

    /** Queues the timers that are due, then runs one batch of tasks. Loop thread only. */
    protected final void runTaskBatch() {
        takeDueTimers(tasks::offer);
        if (runQueuedTasks()) {
            lastTaskAt = nanoTime();
        }
    }

    /** Tells whether work is waiting. Loop thread only. */
    protected boolean hasTasks() {
        return !tasks.isEmpty();
    }

    /** Returns how long the loop may sleep: 0 if work is waiting, at most Long.MAX_VALUE. Loop thread only. */
    protected long nanosToSleep() {
        if (hasTasks()) {
            return 0;
        }
        return Math.min(nanosUntilNextTimer(), isShuttingDown() ? SHUTDOWN_POLL_NANOS : Long.MAX_VALUE);
    }

    @Override
    public final Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        if (quietPeriod < 0 || timeout < quietPeriod) {
            throw new IllegalArgumentException(
                    "expected 0 <= quietPeriod <= timeout, but got " + quietPeriod + " and " + timeout);
        }
        long deadline = deadlineAfter(nanoTime(), unit.toNanos(timeout));
        requestShutdown(new ShutdownRequest(unit.toNanos(quietPeriod), deadline));
        return terminationFuture;
    }

    /** Stores the request, unless an earlier one is there, and gets the loop to see it. Any thread may call this. */
    private void requestShutdown(ShutdownRequest request) {
        // STEP 1.10: The loop may be asleep, or not started at all.
        if (shutdownRequest.compareAndSet(null, request)) {
            startThread();
            wakeUp();
        }
    }

    /**
     * Tells the loop, after each pass, whether to end. Loop thread only.
     *
     * <p>Once {@link #isShuttingDown()}, each call does {@link #cancelTimers()} and {@link #prepareToShutDown()}. The
     * answer is yes if the executor {@link #isShutdown()}, if the request's deadline has come, or if the subclass is
     * prepared, no work is waiting and the quiet period has passed since {@code lastTaskAt}.
     */
    protected final boolean confirmShutdown() {
        // STEP 1.10: Decide whether the loop may end. [until then: return isShutdown();]
        if (!isShuttingDown()) {
            return false;
        }
        cancelTimers();
        boolean prepared = prepareToShutDown();
        ShutdownRequest request = shutdownRequest.get();
        if (request == null || isShutdown()) {
            return true;
        }
        long now = nanoTime();
        return now >= request.deadline() || (prepared && !hasTasks() && now - lastTaskAt >= request.quietNanos());
    }

    /**
     * Runs after the loop has ended: first closes the queue, then runs every task in it, then cancels the timers
     * that are left. Other threads may be calling {@link #execute} all the while.
     */
    private void finishAcceptedTasks() {
        // STEP 1.10: Every task either runs or is rejected. [until then: nothing]
        // Close first, or a task could slip in behind the last look, or resubmit itself for ever.
        tasks.close();
        while (!tasks.isEmpty()) {
            runQueuedTasks();
        }
        cancelTimers();
    }

    /** Makes the thread and starts it. Each call makes another. */
    private void launchThread() {
        try {
            Thread created = threadFactory.newThread(this::runThread);
            thread = created;
            created.start();
        } catch (RuntimeException | Error noThread) {
            started.set(false); // The next task tries again.
            throw new RejectedExecutionException("could not start the event loop's thread", noThread);
        }
    }

    private void runThread() {
        lastTaskAt = nanoTime();
        Throwable failure = null;
        try {
            runAndCleanUp();
        } catch (Throwable t) {
            failure = t;
        }
        while (!terminationFuture.isDone()) {
            try {
                reportTermination(failure);
            } catch (OutOfMemoryError full) {
                // Even the report takes memory, and a loop must never end in silence. So try again.
            }
        }
    }

    private void runAndCleanUp() {
        try {
            runDespiteFullHeap();
        } finally {
            stopped = true;
            try {
                finishAcceptedTasks();
            } finally {
                cleanup();
            }
        }
    }

    /** Whoever has filled the heap may free it again, so that is no reason to lose all of the loop's channels. */
    private void runDespiteFullHeap() {
        OutOfMemoryError last = null;
        while (true) {
            try {
                if (last != null) {
                    Log.warn(SingleThreadEventExecutor.class, "The event loop ran out of memory, and goes on", last);
                }
                run();
                return;
            } catch (OutOfMemoryError full) {
                if (isShuttingDown()) {
                    throw full;
                }
                last = full;
            }
        }
    }

    private void reportTermination(@Nullable Throwable failure) {
        if (failure == null) {
            terminationFuture.trySuccess(null);
        } else {
            Log.warn(SingleThreadEventExecutor.class, "The event loop ended with an exception", failure);
            terminationFuture.tryFailure(failure);
        }
    }

    /** Returns the loop's thread, or null if it has not been started. */
    protected final @Nullable Thread thread() {
        return thread;
    }

    /** Stops without a quiet period: rejects tasks from now on, runs those that it has accepted, and ends. */
    @Override
    public final void shutdown() {
        stopped = true;
        if (started.compareAndSet(false, true)) {
            launchThread();
        }
        wakeUp();
    }

    @Override
    public final boolean isShuttingDown() {
        return stopped || shutdownRequest.get() != null;
    }

    @Override
    public final boolean isShutdown() {
        return stopped;
    }

    @Override
    public final Future<?> terminationFuture() {
        return terminationFuture;
    }
}
