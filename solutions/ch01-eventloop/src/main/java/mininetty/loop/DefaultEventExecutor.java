package mininetty.loop;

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
        // STEP 1.2: Write the loop.
        do {
            waitForWork();
            runTaskBatch();
        } while (!confirmShutdown());
    }

    /**
     * Parks the thread for {@link #nanosToSleep()}, or until {@link #wakeUp()}. Returning early does no harm.
     *
     * <p>A task, or anyone else, may have interrupted the thread. That must neither end the loop nor keep it awake.
     */
    private void waitForWork() {
        // STEP 1.3: Sleep instead of spinning. [until then: Thread.yield();]
        // While the interrupt flag is set, parking returns at once.
        Thread.interrupted();
        // An unpark that comes just before the park is remembered, so no wake-up is lost in between.
        LockSupport.parkNanos(this, nanosToSleep());
    }

    /** Ends the park of the {@link #thread()}, or keeps the next one from blocking. Any thread may call this. */
    @Override
    protected final void wakeUp() {
        // STEP 1.3: Wake the loop. [until then: nothing]
        LockSupport.unpark(thread());
    }
}
