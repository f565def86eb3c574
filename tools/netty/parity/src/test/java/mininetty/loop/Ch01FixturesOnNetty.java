package mininetty.loop;

import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.ThreadFactory;
import mininetty.kit.ManualClock;
import mininetty.kit.TrackedThreads;
import mininetty.parity.AbruptStop;
import mininetty.parity.ClockedLoop;

class Ch01FixturesOnNetty {
    /** The loop that Netty's users run on. Its DefaultEventExecutor would not survive a task that throws (D5). */
    static EventExecutor newLoop(ThreadFactory threads) {
        return stopAfterTest(new NioEventLoopGroup(1, threads).next());
    }

    static EventExecutor newLoop(ManualClock clock) {
        EventExecutor loop = new ClockedLoop(new TrackedThreads("loop"), clock);
        clock.onAdvance(() -> {
            if (!loop.inEventLoop()) {
                loop.execute(() -> {});
            }
        });
        return stopAfterTest(loop);
    }

    static <L extends EventExecutor> L stopAfterTest(L loop) {
        return AbruptStop.afterTest(loop);
    }
}
