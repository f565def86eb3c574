package mininetty.pipeline;

import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;

/** The application's end of the pipeline. Requests start here, and the events that nobody kept end here. */
final class TailContext extends AbstractChannelHandlerContext implements ChannelInboundHandler {
    TailContext(DefaultChannelPipeline pipeline) {
        super(pipeline, "tail", null, null);
        skipHandlerAdded();
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        pipeline.onUnhandledInboundMessage(message);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        pipeline.onUnhandledInboundException(cause);
    }

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {}

    @Override
    public void channelActive(ChannelHandlerContext ctx) {}

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {}

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {}

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {}

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {}

    @Override
    public void channelUnregistered(ChannelHandlerContext ctx) {}

    @Override
    public ChannelHandler handler() {
        return this;
    }

    @Override
    ChannelOutboundHandler outboundHandler() {
        throw new IllegalStateException("the tail is not an outbound handler");
    }
}
