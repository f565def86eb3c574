package mininetty.loop;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes threads named like {@code nio-1-2}: the second thread of the first pool. They keep the JVM alive. */
public final class DefaultThreadFactory implements ThreadFactory {
    private static final AtomicInteger POOLS = new AtomicInteger();

    private final AtomicInteger threads = new AtomicInteger();
    private final String prefix;

    public DefaultThreadFactory(String poolName) {
        prefix = poolName + "-" + POOLS.incrementAndGet() + "-";
    }

    @Override
    public Thread newThread(Runnable task) {
        Thread thread = new Thread(task, prefix + threads.incrementAndGet());
        // Otherwise it would take after whichever thread happened to submit the first task.
        thread.setDaemon(false);
        return thread;
    }
}
