package mininetty.pipeline;

/** Extend this to see both events and requests. */
public class ChannelDuplexHandler extends ChannelInboundHandlerAdapter implements ChannelOutboundHandler {}
