package mininetty.loop;

import java.util.concurrent.ThreadFactory;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;

/** A loop whose time stands still until the test moves it. */
@NotOnNetty("a loop with another clock")
final class ManualClockLoop extends DefaultEventExecutor {
    private final ManualClock clock;

    ManualClockLoop(ThreadFactory threads, ManualClock clock) {
        super(threads);
        this.clock = clock;
        clock.onAdvance(this::wakeUp);
    }

    @Override
    public long nanoTime() {
        return clock.getAsLong();
    }
}
