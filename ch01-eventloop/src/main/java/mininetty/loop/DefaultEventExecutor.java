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

    /** Each pass is {@link #waitForWork}, then {@link #runTaskBatch}, until {@link #confirmShutdown} agrees. */
    @Override
    protected final void run() {
        // TODO 1.2: Write the loop.
        throw todo("1.2");
    }

    /**
     * Parks the thread for {@link #nanosToSleep()}, or until {@link #wakeUp()}. Returning early does no harm.
     *
     * <p>A task, or anyone else, may have interrupted the thread. That must neither end the loop nor keep it awake.
     */
    private void waitForWork() {
        // TODO 1.3: Sleep instead of spinning.
        todoLater("1.3");
        Thread.yield();
    }

    /** Ends the park of the {@link #thread()}, or keeps the next one from blocking. Any thread may call this. */
    @Override
    protected final void wakeUp() {
        // TODO 1.3: Wake the loop.
        todoLater("1.3");
    }
}
