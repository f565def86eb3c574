package mininetty.pipeline;

import io.netty.handler.timeout.LoopClockIdleStateHandler;
import java.util.concurrent.TimeUnit;

/** What this name means in the ported tests, since a class in their own package comes before an import. */
class IdleStateHandler extends LoopClockIdleStateHandler {
    IdleStateHandler(int readerIdleSeconds, int writerIdleSeconds, int allIdleSeconds) {
        this(readerIdleSeconds, writerIdleSeconds, allIdleSeconds, TimeUnit.SECONDS);
    }

    IdleStateHandler(long readerIdle, long writerIdle, long allIdle, TimeUnit unit) {
        super(readerIdle, writerIdle, allIdle, unit);
    }
}
