package mininetty.pipeline;

import mininetty.channel.ChannelHandlerContext;

/** The nine events as values, so that one piece of code can route them all. */
enum Inbound {
    REGISTERED,
    ACTIVE,
    READ,
    READ_COMPLETE,
    WRITABILITY_CHANGED,
    USER_EVENT,
    EXCEPTION,
    INACTIVE,
    UNREGISTERED;

    /** The payload of an event that has none. */
    static final Object NOTHING = new Object();

    /** Calls the method of {@code ctx}'s handler that goes with this event, here and now. */
    void deliver(AbstractChannelHandlerContext ctx, Object payload) throws Exception {
        // Most events are reads. With the rest out of the way, the JIT compiler makes a read a direct call.
        if (this == READ) {
            ctx.inboundHandler().channelRead(ctx, payload);
        } else if (this == EXCEPTION) {
            ctx.handler().exceptionCaught(ctx, (Throwable) payload);
        } else {
            deliverOther(ctx.inboundHandler(), ctx, payload);
        }
    }

    private void deliverOther(ChannelInboundHandler handler, ChannelHandlerContext ctx, Object payload)
            throws Exception {
        switch (this) {
            case REGISTERED -> handler.channelRegistered(ctx);
            case ACTIVE -> handler.channelActive(ctx);
            case READ_COMPLETE -> handler.channelReadComplete(ctx);
            case WRITABILITY_CHANGED -> handler.channelWritabilityChanged(ctx);
            case USER_EVENT -> handler.userEventTriggered(ctx, payload);
            case INACTIVE -> handler.channelInactive(ctx);
            case UNREGISTERED -> handler.channelUnregistered(ctx);
            default -> throw new AssertionError(this);
        }
    }
}
