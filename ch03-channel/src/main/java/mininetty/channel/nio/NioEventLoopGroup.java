package mininetty.channel.nio;

import java.nio.channels.spi.SelectorProvider;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import mininetty.channel.MultithreadEventLoopGroup;
import mininetty.loop.DefaultThreadFactory;
import mininetty.loop.EventExecutor;

/** A group of {@link NioEventLoop}s, each with its own thread and selector. */
public class NioEventLoopGroup extends MultithreadEventLoopGroup {
    /** Makes the default number of loops: two per core. */
    public NioEventLoopGroup() {
        this(0);
    }

    public NioEventLoopGroup(int size) {
        this(size, new DefaultThreadFactory("nio"));
    }

    public NioEventLoopGroup(int size, ThreadFactory threadFactory) {
        this(size, threadFactory, System::nanoTime, SelectorProvider.provider());
    }

    /** Takes the clock and the maker of selectors, so that a test can control both. */
    public NioEventLoopGroup(int size, ThreadFactory threadFactory, LongSupplier nanoClock, SelectorProvider provider) {
        super(size, parent -> new NioEventLoop(parent, threadFactory, nanoClock, provider.openSelector()));
    }

    /** Calls {@link NioEventLoop#setIoRatio} on every loop. */
    public void setIoRatio(int ioRatio) {
        for (EventExecutor loop : this) {
            ((NioEventLoop) loop).setIoRatio(ioRatio);
        }
    }
}
