package mininetty.group;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.loop.AbstractEventExecutorGroup;
import mininetty.loop.BlockingOperationException;
import mininetty.loop.DefaultPromise;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import mininetty.loop.Future;
import mininetty.loop.Promise;
import mininetty.loop.ScheduledFuture;

/**
 * A fixed set of executors, its children. The group has no thread and no queue of its own: it hands each piece of work
 * to a child, which then keeps it. Any thread may call any method.
 */
public abstract class MultithreadEventExecutorGroup extends AbstractEventExecutorGroup {
    private final List<EventExecutor> children;
    private final EventExecutorChooser chooser;
    private final Promise<Void> terminationFuture = new TerminationPromise();

    /** Makes one child. Netty overrides a method for this, which then runs before its subclass's constructor. */
    @FunctionalInterface
    public interface ChildFactory {
        EventExecutor newChild(EventExecutorGroup parent) throws Exception;
    }

    protected MultithreadEventExecutorGroup(int size, ChildFactory factory) {
        children = List.copyOf(createChildren(size, factory));
        chooser = EventExecutorChooser.of(children, 0);
        watchChildren();
    }

    /**
     * Makes {@code size} children whose parent is this group.
     *
     * <p>A size below 1 is an {@link IllegalArgumentException}. If the factory throws, nobody will ever hold this group
     * to shut it down. So shut down the children made so far, with no quiet period, wait until they have terminated,
     * and throw an {@link IllegalStateException} with the cause. An {@link Error} gets the same clean-up, and is then
     * thrown on as it is.
     */
    private List<EventExecutor> createChildren(int size, ChildFactory factory) {
        // TODO 2.1: Make all the children, or leave none behind.
        throw todo("2.1");
    }

    @Override
    public EventExecutor next() {
        return chooser.next();
    }

    /** Runs the task on the child whose turn it is. Two tasks given to a group may run at the same time. */
    @Override
    public void execute(Runnable task) {
        // TODO 2.4: Hand the task to a child.
        throw todo("2.4");
    }

    /** Like {@link #execute}. The future belongs to the child that runs the task. */
    @Override
    public <T> Future<T> submit(Callable<T> task) {
        // TODO 2.4: Hand the task to a child.
        throw todo("2.4");
    }

    /** Like {@link #execute}. The timer stays with the child that it was given to. */
    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        // TODO 2.4: Hand the timer to a child.
        throw todo("2.4");
    }

    /** Passes the request to every child, waits for none of them, and returns the group's termination future. */
    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        // TODO 2.5: Let the children shut down side by side.
        throw todo("2.5");
    }

    /** Has {@link #completeTermination} called after the last child has ended. Each ends on a thread of its own. */
    private void watchChildren() {
        // TODO 2.5: Count the children as they end.
        todoLater("2.5");
    }

    /** Fails the termination future if a child's has failed, and lets it succeed otherwise. */
    private void completeTermination() {
        for (EventExecutor child : children) {
            Throwable cause = child.terminationFuture().cause();
            if (cause != null) {
                terminationFuture.tryFailure(cause);
            }
        }
        terminationFuture.trySuccess(null);
    }

    /** Tells whether every child is shutting down. */
    @Override
    public boolean isShuttingDown() {
        // TODO 2.5: All the children must agree.
        throw todo("2.5");
    }

    @Override
    public boolean isShutdown() {
        return children.stream().allMatch(EventExecutor::isShutdown);
    }

    @Override
    public boolean isTerminated() {
        return children.stream().allMatch(EventExecutor::isTerminated);
    }

    @Override
    public Future<?> terminationFuture() {
        return terminationFuture;
    }

    @Override
    public void shutdown() {
        children.forEach(EventExecutor::shutdown);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return next().scheduleAtFixedRate(task, initialDelay, period, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return next().scheduleWithFixedDelay(task, initialDelay, delay, unit);
    }

    @Override
    public Iterator<EventExecutor> iterator() {
        return children.iterator();
    }

    /** Has no executor, as none is left when it completes. No child may wait for it: it waits for that child. */
    private final class TerminationPromise extends DefaultPromise<Void> {
        @Override
        protected void checkDeadLock() {
            if (isOwnThread()) {
                throw new BlockingOperationException("a group cannot end while one of its threads waits for that");
            }
        }
    }
}
