package mininetty.parity;

import io.netty.channel.DefaultEventLoop;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;

/** A loop of Netty's on a test's clock. NioEventLoop is final, but has its timers from the same superclass. */
public final class ClockedLoop extends DefaultEventLoop {
    private final LongSupplier clock;
    private final long start;

    public ClockedLoop(ThreadFactory threads, LongSupplier clock) {
        super(threads);
        this.clock = clock;
        start = clock.getAsLong();
    }

    /** Netty's time starts at 0. */
    @Override
    protected long getCurrentTimeNanos() {
        return clock.getAsLong() - start;
    }
}
