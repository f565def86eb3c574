package mininetty.pipeline;

import mininetty.channel.ChannelHandler;
import mininetty.loop.EventExecutor;
import org.jspecify.annotations.Nullable;

/** The context of a handler that the application has added. */
final class DefaultChannelHandlerContext extends AbstractChannelHandlerContext {
    private final ChannelHandler handler;

    DefaultChannelHandlerContext(
            DefaultChannelPipeline pipeline, String name, @Nullable EventExecutor pinned, ChannelHandler handler) {
        super(pipeline, name, pinned, handler);
        this.handler = handler;
    }

    @Override
    public ChannelHandler handler() {
        return handler;
    }

    @Override
    ChannelOutboundHandler outboundHandler() {
        return (ChannelOutboundHandler) handler;
    }
}
