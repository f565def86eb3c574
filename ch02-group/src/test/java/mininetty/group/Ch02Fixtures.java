package mininetty.group;

import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import mininetty.kit.Cleanup;
import mininetty.kit.TrackedThreads;
import mininetty.loop.DefaultEventExecutor;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;

/** Makes the groups and children that the exercises run on, and stops them after each test. */
final class Ch02Fixtures {
    /** Makes one child of a group, or fails to. */
    interface ChildMaker {
        EventExecutor make(EventExecutorGroup parent) throws Exception;
    }

    private Ch02Fixtures() {}

    static EventExecutorGroup newGroup(int size) {
        return stopAfterTest(new DefaultEventExecutorGroup(size, new TrackedThreads("child")));
    }

    static EventExecutorGroup newGroup(int size, ChildMaker children) {
        return stopAfterTest(new MultithreadEventExecutorGroup(size, children::make) {});
    }

    static EventExecutor newChild(EventExecutorGroup parent, ThreadFactory threads) {
        return stopAfterTest(new DefaultEventExecutor(parent, threads));
    }

    static EventExecutor newChild(EventExecutorGroup parent, ThreadFactory threads, LongSupplier clock) {
        return stopAfterTest(new DefaultEventExecutor(parent, threads) {
            @Override
            public long nanoTime() {
                return clock.getAsLong();
            }
        });
    }

    private static <G extends EventExecutorGroup> G stopAfterTest(G group) {
        Cleanup.afterTest(group::shutdownNow);
        return group;
    }
}
