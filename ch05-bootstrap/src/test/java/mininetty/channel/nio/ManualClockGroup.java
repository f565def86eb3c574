package mininetty.channel.nio;

import java.nio.channels.Selector;
import java.util.concurrent.ThreadFactory;
import mininetty.channel.MultithreadEventLoopGroup;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;

/** Selector loops whose time stands still until the test moves it. Only this package can make such a loop. */
@NotOnNetty("a clock for a loop")
public final class ManualClockGroup extends MultithreadEventLoopGroup {
    public ManualClockGroup(int size, ThreadFactory threads, ManualClock clock) {
        super(size, parent -> new NioEventLoop(parent, threads, Selector.open()) {
            @Override
            public long nanoTime() {
                return clock.getAsLong();
            }
        });
        clock.onAdvance(() -> forEach(loop -> loop.execute(() -> {})));
    }
}
