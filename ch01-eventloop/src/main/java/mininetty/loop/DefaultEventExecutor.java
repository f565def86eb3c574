package mininetty.loop;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The plainest loop: it has no sockets, so it parks between tasks. */
public class DefaultEventExecutor extends SingleThreadEventExecutor {
    public DefaultEventExecutor() {
        this(new DefaultThreadFactory("executor"));
    }

    public DefaultEventExecutor(ThreadFactory threadFactory) {
        this(null, threadFactory);
    }

    public DefaultEventExecutor(@Nullable EventExecutorGroup parent, ThreadFactory threadFactory) {
        super(parent, threadFactory);
    }

    /**
     * The loop. In each pass it gets to sleep ({@link #waitForWork}) and to work ({@link #runTaskBatch}). It ends after
     * the first pass for which {@link #confirmShutdown} says so.
     */
    @Override
    protected final void run() {
        // TODO 1.3: Write the loop.
        throw todo("1.3");
    }

    /**
     * Blocks, using no CPU, for at most {@link #nanosToSleep()} or until {@link #wakeUp()}. Returning early does no
     * harm.
     *
     * <p>A task, or anyone else, may have interrupted the thread. That must neither end the loop nor keep it awake.
     */
    private void waitForWork() {
        // TODO 1.4: Sleep instead of spinning.
        todoLater("1.4");
        Thread.yield();
    }

    /**
     * Ends the sleep of the loop's {@link #thread()}. If it is not asleep, its next sleep ends at once. Any thread may
     * call this.
     */
    @Override
    protected final void wakeUp() {
        // TODO 1.4: Wake the loop.
        todoLater("1.4");
    }
}
