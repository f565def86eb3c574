package mininetty.loop;

import static mininetty.todo.Todo.todo;

import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** A timer: a task with a deadline, and perhaps a period. Any thread may cancel it; the rest is the loop's. */
final class ScheduledTask<V> extends PromiseTask<V> implements ScheduledFuture<V> {
    /** What happens after a run. */
    enum Repeat {
        NEVER,
        AT_FIXED_RATE,
        WITH_FIXED_DELAY
    }

    private final AbstractEventExecutor loop;
    private final Repeat repeat;
    private final long periodNanos;

    /** When the next run is due, as a {@link EventExecutor#nanoTime()} of the loop. */
    long deadline;

    /** Counts up as timers enter the {@link TimerQueue}. */
    long sequence;

    int heapIndex = -1;

    ScheduledTask(AbstractEventExecutor loop, Callable<V> task, long delayNanos, Repeat repeat, long periodNanos) {
        super(loop, task);
        this.loop = loop;
        this.repeat = repeat;
        this.periodNanos = periodNanos;
        deadline = AbstractEventExecutor.deadlineAfter(loop.nanoTime(), delayNanos);
    }

    /** Tells whether this timer goes first: the earlier deadline does, and of equal ones the lower sequence. */
    boolean isDueBefore(ScheduledTask<?> other) {
        // TODO 1.7: Put two timers in order.
        throw todo("1.7");
    }

    @Override
    public void run() {
        if (repeat == Repeat.NEVER) {
            super.run();
        } else {
            runPeriodic();
        }
    }

    /**
     * Runs the task once ({@link #callTask}), sets the next deadline and hands this timer back to the loop
     * ({@link AbstractEventExecutor#addTimer}).
     *
     * <p>A fixed rate counts from the last deadline, a fixed delay from the end of the run. A task that throws fails
     * this future and ends the series. A series can be cancelled at any time, even by its own task.
     */
    private void runPeriodic() {
        // TODO 1.8: Run once, and arrange the next run.
        throw todo("1.8");
    }

    /** Cancels like any promise. If that worked, also releases the task and has the loop remove this timer. */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        // TODO 1.9: Leave nothing behind until the deadline.
        throw todo("1.9");
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(Math.max(0, deadline - loop.nanoTime()), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        if (other instanceof ScheduledTask<?> timer && timer.loop == loop) {
            return isDueBefore(timer) ? -1 : timer.isDueBefore(this) ? 1 : 0;
        }
        return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
