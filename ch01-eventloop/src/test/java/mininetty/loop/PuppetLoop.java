package mininetty.loop;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.TrackedThreads;

/**
 * A loop that does nothing by itself. Its thread carries out the test's orders one by one, so that a test can call a
 * single method of yours and look at the result. Its clock moves only by hand.
 */
@NotOnNetty("the loop's inner methods")
final class PuppetLoop extends SingleThreadEventExecutor {
    private static final FutureTask<?> END = new FutureTask<>(() -> "never run");

    /** The calls of the methods that a subclass supplies. */
    final List<String> hooks = new CopyOnWriteArrayList<>();

    /** What {@link #prepareToShutDown} answers. */
    volatile boolean prepared = true;

    /** What {@link #cleanup} does. */
    volatile Runnable onCleanup = () -> {};

    private final ManualClock clock;
    private final long createdAt;
    private final BlockingQueue<Runnable> orders = new LinkedBlockingQueue<>();

    PuppetLoop(ThreadFactory threads, ManualClock clock) {
        super(null, threads);
        this.clock = clock;
        createdAt = clock.getAsLong();
        Cleanup.afterTest(() -> orders.add(END));
    }

    /** Returns a loop whose thread is running and whose queue is empty. */
    static PuppetLoop started(ManualClock clock) {
        PuppetLoop loop = new PuppetLoop(new TrackedThreads("loop"), clock);
        loop.execute(() -> {});
        loop.ask(loop.tasks::poll);
        loop.hooks.clear();
        return loop;
    }

    static PuppetLoop started() {
        return started(new ManualClock());
    }

    /** Makes the call on the loop thread, without going through the task queue, and returns its result. */
    <T> T ask(Callable<T> call) {
        FutureTask<T> order = new FutureTask<>(call);
        orders.add(order);
        return Await.result("a call on the loop thread", order);
    }

    void tell(Runnable call) {
        ask(() -> {
            call.run();
            return true;
        });
    }

    /** Returns from {@code run()}, as a real loop does when it has decided to end, and waits for the thread. */
    void leaveLoop() {
        endWith(END);
    }

    /** Throws from {@code run()}, and waits for the thread. */
    void throwFromLoop(Error error) {
        endWith(() -> {
            throw error;
        });
    }

    private void endWith(Runnable lastOrder) {
        Thread running = ask(Thread::currentThread);
        orders.add(lastOrder);
        Await.ended(running);
    }

    @Override
    protected void run() {
        for (Runnable order = nextOrder(); order != END; order = nextOrder()) {
            order.run();
        }
    }

    private Runnable nextOrder() {
        try {
            return orders.take();
        } catch (InterruptedException testIsOver) {
            return END;
        }
    }

    @Override
    protected void wakeUp() {
        hooks.add(hasTasks() || isShuttingDown() ? "wakeUp" : "wakeUp, too early");
    }

    @Override
    protected boolean prepareToShutDown() {
        hooks.add("prepareToShutDown");
        return prepared;
    }

    @Override
    protected void cleanup() {
        onCleanup.run();
    }

    @Override
    public long nanoTime() {
        return clock.getAsLong() - createdAt;
    }
}
