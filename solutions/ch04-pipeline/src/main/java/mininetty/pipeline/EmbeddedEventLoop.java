package mininetty.pipeline;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.loop.AbstractEventExecutor;
import mininetty.loop.Future;
import org.jspecify.annotations.Nullable;

/**
 * The loop of an {@link EmbeddedChannel}. It has no thread: its tasks run when asked, and its clock is moved by hand.
 */
final class EmbeddedEventLoop extends AbstractEventExecutor implements EventLoop {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final AtomicLong clock;

    EmbeddedEventLoop(AtomicLong clock) {
        super(null);
        this.clock = clock;
    }

    /** Runs the queued tasks and the timers that are due, and whatever those add. */
    void runTasks() {
        for (takeDueTimers(tasks::add); !tasks.isEmpty(); takeDueTimers(tasks::add)) {
            tasks.remove().run();
        }
    }

    void advanceClock(long nanos) {
        clock.addAndGet(nanos);
    }

    @Override
    public long nanoTime() {
        return clock.get();
    }

    /** Returns the nanoseconds to the next timer, or -1 if there is none. */
    long nextTimerDelay() {
        long nanos = nanosUntilNextTimer();
        return nanos == Long.MAX_VALUE ? -1 : nanos;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return true;
    }

    @Override
    public EventLoop next() {
        return this;
    }

    @Override
    public @Nullable EventLoopGroup parent() {
        return null;
    }

    @Override
    public boolean isShuttingDown() {
        return false;
    }

    @Override
    public boolean isShutdown() {
        return false;
    }

    @Override
    public Future<?> terminationFuture() {
        return newPromise();
    }

    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        throw noThread();
    }

    @Override
    public void shutdown() {
        throw noThread();
    }

    private static UnsupportedOperationException noThread() {
        return new UnsupportedOperationException("an embedded loop has no thread to shut down");
    }
}
