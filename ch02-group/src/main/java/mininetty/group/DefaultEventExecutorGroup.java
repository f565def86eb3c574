package mininetty.group;

import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import mininetty.loop.DefaultEventExecutor;
import mininetty.loop.DefaultThreadFactory;

/** A group of plain executors: the place for work that would block an I/O loop. */
public class DefaultEventExecutorGroup extends MultithreadEventExecutorGroup {
    public DefaultEventExecutorGroup(int size) {
        this(size, new DefaultThreadFactory("executor"));
    }

    public DefaultEventExecutorGroup(int size, ThreadFactory threadFactory) {
        this(size, threadFactory, System::nanoTime);
    }

    /** Takes the clock that the timers follow, so that a test can move it by hand. */
    public DefaultEventExecutorGroup(int size, ThreadFactory threadFactory, LongSupplier nanoClock) {
        super(size, parent -> new DefaultEventExecutor(parent, threadFactory, nanoClock));
    }
}
