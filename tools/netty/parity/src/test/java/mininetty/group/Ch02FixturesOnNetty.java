package mininetty.group;

import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.MultithreadEventExecutorGroup;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import mininetty.group.Ch02Fixtures.ChildMaker;
import mininetty.parity.AbruptStop;
import mininetty.parity.ClockedLoop;

class Ch02FixturesOnNetty {
    static EventExecutorGroup newGroup(int size, ChildMaker children) {
        return stopAfterTest(new MultithreadEventExecutorGroup(size, (Executor) null, children) {
            @Override
            protected EventExecutor newChild(Executor unused, Object... args) throws Exception {
                return ((ChildMaker) args[0]).make(this);
            }
        });
    }

    static EventExecutor newChild(EventExecutorGroup parent, ThreadFactory threads) {
        return stopAfterTest(new DefaultEventExecutor(parent, threads));
    }

    static EventExecutor newChild(EventExecutorGroup parent, ThreadFactory threads, LongSupplier clock) {
        return stopAfterTest(new ClockedLoop(threads, clock));
    }

    static <G extends EventExecutorGroup> G stopAfterTest(G group) {
        return AbruptStop.afterTest(group);
    }
}
