package mininetty.channel;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import mininetty.loop.Tasks;
import org.jspecify.annotations.Nullable;

/**
 * Knows which thread owns a channel, and gets tasks to that thread in order. Any thread may use it.
 *
 * <p>A channel can move to another loop. The old loop first runs the tasks that it has for the channel, and later tasks
 * are held in a list until the channel has arrived. So no task overtakes another, and two loops never own a channel at
 * once. Netty leaves both to the application.
 */
final class ChannelExecutor implements Executor {
    /** Stays set after deregistering, so that there is always one thread that owns the channel. */
    private volatile @Nullable EventLoop loop;

    /** True after the old loop has given the channel up, until the new one takes it. Nobody owns it meanwhile. */
    private volatile boolean inTransit;

    /** The thread that is doing the work of a loop that has terminated, if any. */
    private volatile @Nullable Thread substitute;

    // Both are guarded by the lock. The list is null except during a move.
    private @Nullable List<Runnable> held;
    private boolean assigned;

    /** Returns the channel's loop, or null if it has never had one. */
    @Nullable
    EventLoop loop() {
        return loop;
    }

    /** Tells whether this thread owns the channel. Until there is a loop, every thread does. */
    boolean inEventLoop() {
        EventLoop owner = loop;
        return owner == null || (owner.inEventLoop() && !inTransit) || substitute == Thread.currentThread();
    }

    @Override
    public synchronized void execute(Runnable task) {
        EventLoop owner = loop;
        if (held != null) {
            held.add(task);
        } else if (owner != null) {
            owner.execute(task);
        } else {
            throw new RejectedExecutionException("the channel has no event loop");
        }
    }

    /** Like {@link #execute}, for a task that must not be lost. */
    void executeEvenIfShutDown(Runnable task) {
        EventLoop owner = loop;
        if (owner == null) {
            task.run();
        } else {
            Tasks.executeOrElse(this, task, shutDown -> runAfterTermination(owner, task));
        }
    }

    /** The listeners of one future run one at a time, so there is never more than one substitute. */
    private void runAfterTermination(EventLoop ending, Runnable task) {
        ending.terminationFuture().addListener(ended -> {
            if (loop != ending) {
                executeEvenIfShutDown(task);
                return;
            }
            substitute = Thread.currentThread();
            try {
                task.run();
            } finally {
                substitute = null;
            }
        });
    }

    /**
     * Gives the channel to {@code next}, where {@code onArrival} is the first of its tasks to run. If that loop refuses,
     * the channel stays with the owner that it had, which runs {@code ifRefused} instead.
     *
     * @return false, having done nothing, if the last move has not been followed by a {@link #release}
     */
    boolean moveTo(EventLoop next, Runnable onArrival, Consumer<Throwable> ifRefused) {
        synchronized (this) {
            if (assigned) {
                return false;
            }
            assigned = true;
            held = new ArrayList<>();
        }
        EventLoop previous = loop;
        Runnable leave = () -> {
            inTransit = true;
            loop = next;
            runOn(next, () -> arrive(onArrival), cause -> {
                loop = previous;
                arrive(() -> ifRefused.accept(cause));
            });
        };
        if (previous == null || (previous == next && next.inEventLoop())) {
            leave.run();
        } else {
            Tasks.executeOrElse(previous, leave, shutDown -> runAfterTermination(previous, leave));
        }
        return true;
    }

    /** Runs the task on the loop: at once if this is its thread. If the loop rejects it, tells {@code ifRefused} why. */
    private static void runOn(EventLoop loop, Runnable task, Consumer<Throwable> ifRefused) {
        // STEP 3.2: Hop to the loop, unless this is the loop.
        if (loop.inEventLoop()) {
            task.run();
        } else {
            Tasks.executeOrElse(loop, task, ifRefused);
        }
    }

    private void arrive(Runnable first) {
        List<Runnable> waiting;
        synchronized (this) {
            waiting = Objects.requireNonNull(held);
            held = null;
            inTransit = false;
        }
        first.run();
        waiting.forEach(Runnable::run);
    }

    /** Allows the next {@link #moveTo}. Until then, the present loop still owns the channel. */
    synchronized void release() {
        assigned = false;
    }
}
