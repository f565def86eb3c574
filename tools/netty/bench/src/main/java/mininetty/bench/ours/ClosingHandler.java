package mininetty.bench.ours;

import java.io.IOException;
import mininetty.channel.ChannelHandlerContext;
import mininetty.pipeline.ChannelInboundHandlerAdapter;

/** Closes the channel after an error. The generator hangs up with a reset, which is not worth a log entry. */
abstract class ClosingHandler extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        if (!(cause instanceof IOException)) {
            ctx.fireExceptionCaught(cause);
        }
        ctx.close();
    }
}
