package mininetty.loop;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import mininetty.loop.ScheduledTask.Repeat;
import org.jspecify.annotations.Nullable;

/** What an executor builds on top of {@code execute}: tasks with futures, and timers. The loop owns the timers. */
public abstract class AbstractEventExecutor extends AbstractEventExecutorGroup implements EventExecutor {
    private final TimerQueue timers = new TimerQueue();
    private final @Nullable EventExecutorGroup parent;
    private final long createdAt = System.nanoTime();

    protected AbstractEventExecutor(@Nullable EventExecutorGroup parent) {
        this.parent = parent;
    }

    /** Queues the task as a {@link PromiseTask}, and returns that as its future. */
    @Override
    public <T> Future<T> submit(Callable<T> task) {
        // STEP 1.6: Give the task a future.
        PromiseTask<T> future = new PromiseTask<>(this, task);
        execute(future);
        return future;
    }

    /**
     * Returns the time {@code delayNanos} after {@code from}, which is never negative.
     *
     * <p>A negative delay counts as zero. A sum too large for a long is {@code Long.MAX_VALUE}, which means never.
     */
    static long deadlineAfter(long from, long delayNanos) {
        // STEP 1.7: Add, without wrapping around.
        long deadline = from + Math.max(0, delayNanos);
        return deadline < 0 ? Long.MAX_VALUE : deadline;
    }

    /** Gets the timer into the queue with {@link #addTimer}, and returns it. Any thread may call this. */
    private <V> ScheduledFuture<V> startTimer(ScheduledTask<V> timer) {
        // STEP 1.7: Only the loop thread may touch the timers.
        if (inEventLoop()) {
            addTimer(timer);
        } else {
            execute(() -> addTimer(timer));
        }
        return timer;
    }

    /** Hands each timer that is due to {@code taskQueue}, earliest first, and removes it. Loop thread only. */
    protected final void takeDueTimers(Consumer<Runnable> taskQueue) {
        // STEP 1.7: Turn due timers into ordinary tasks. [until then: nothing]
        ScheduledTask<?> timer = timers.peek();
        while (timer != null && timer.deadline <= nanoTime()) {
            taskQueue.accept(timer);
            timers.remove(timer);
            timer = timers.peek();
        }
    }

    /** Returns the time to the first deadline: 0 if it has passed, Long.MAX_VALUE with no timer. Loop thread only. */
    protected final long nanosUntilNextTimer() {
        // STEP 1.7: Say how long the loop may sleep. [until then: return Long.MAX_VALUE;]
        ScheduledTask<?> timer = timers.peek();
        return timer == null ? Long.MAX_VALUE : Math.max(0, timer.deadline - nanoTime());
    }

    /** Takes a cancelled timer out of the queue. Any thread may call this, even when the loop rejects tasks. */
    final void removeTimer(ScheduledTask<?> timer) {
        // STEP 1.9: Remove it on the loop thread, and never throw.
        if (inEventLoop()) {
            timers.remove(timer);
        } else {
            // A loop that has shut down removes all its timers by itself.
            Tasks.executeOrElse(this, () -> timers.remove(timer), shutDown -> {});
        }
    }

    /** Puts a timer in the queue, unless it was cancelled on its way here. Loop thread only. */
    final void addTimer(ScheduledTask<?> timer) {
        if (!timer.isDone()) {
            timers.add(timer);
        }
    }

    /** Cancels every timer in the queue. Loop thread only. */
    protected final void cancelTimers() {
        for (ScheduledTask<?> timer : timers.snapshot()) {
            timer.cancel(false);
            timers.remove(timer);
        }
    }

    private <V> ScheduledFuture<V> newTimer(Callable<V> task, long delay, Repeat repeat, long period, TimeUnit unit) {
        if (repeat != Repeat.NEVER && period <= 0) {
            throw new IllegalArgumentException("the period must be positive, not " + period);
        }
        if (isShutdown()) {
            throw rejected();
        }
        return startTimer(new ScheduledTask<>(this, task, unit.toNanos(delay), repeat, unit.toNanos(period)));
    }

    /** Returns the exception for a task that comes too late. */
    protected final RejectedExecutionException rejected() {
        return new RejectedExecutionException("the event loop has shut down");
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return newTimer(task, delay, Repeat.NEVER, 0, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return newTimer(Executors.callable(task), initialDelay, Repeat.AT_FIXED_RATE, period, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return newTimer(Executors.callable(task), initialDelay, Repeat.WITH_FIXED_DELAY, delay, unit);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() - createdAt;
    }

    @Override
    public @Nullable EventExecutorGroup parent() {
        return parent;
    }

    @Override
    public EventExecutor next() {
        return this;
    }

    @Override
    public Iterator<EventExecutor> iterator() {
        return List.<EventExecutor>of(this).iterator();
    }
}
