package mininetty.pipeline;

import mininetty.channel.ChannelHandlerContext;

/** Handles messages of type {@code I}, and passes all others on. */
public abstract class SimpleChannelInboundHandler<I> extends ChannelInboundHandlerAdapter {
    private final Class<? extends I> messageType;

    /** Reads the type from the declaration, as in {@code extends SimpleChannelInboundHandler<String>}. */
    protected SimpleChannelInboundHandler() {
        messageType = TypeParameterMatcher.find(getClass(), SimpleChannelInboundHandler.class);
    }

    protected SimpleChannelInboundHandler(Class<? extends I> messageType) {
        this.messageType = messageType;
    }

    protected abstract void channelRead0(ChannelHandlerContext ctx, I message) throws Exception;

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
        if (messageType.isInstance(message)) {
            channelRead0(ctx, messageType.cast(message));
        } else {
            ctx.fireChannelRead(message);
        }
    }
}
