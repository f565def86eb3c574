package io.netty.handler.timeout;

import io.netty.channel.ChannelHandlerContext;
import io.netty.util.concurrent.AbstractScheduledEventExecutor;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import org.junit.platform.commons.support.ReflectionSupport;

/** Netty's handler, reading its executor's clock as ours does. The seam for that is private to this package. */
public class LoopClockIdleStateHandler extends IdleStateHandler {
    private static final Method NOW = ReflectionSupport.findMethod(
                    AbstractScheduledEventExecutor.class, "getCurrentTimeNanos")
            .orElseThrow();

    private ChannelHandlerContext ctx;

    protected LoopClockIdleStateHandler(long readerIdle, long writerIdle, long allIdle, TimeUnit unit) {
        super(readerIdle, writerIdle, allIdle, unit);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
        this.ctx = ctx;
        super.handlerAdded(ctx);
    }

    @Override
    long ticksInNanos() {
        return (long) ReflectionSupport.invokeMethod(NOW, ctx.executor());
    }
}
