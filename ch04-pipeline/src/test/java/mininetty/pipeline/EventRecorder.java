package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.text;

import mininetty.channel.ChannelHandlerContext;
import mininetty.kit.Events;

/** Notes its own coming and going and each event, and passes on all but exceptions. */
class EventRecorder extends ChannelInboundHandlerAdapter {
    private final Events events;
    private final String prefix;

    EventRecorder(Events events) {
        this(events, "");
    }

    EventRecorder(Events events, String prefix) {
        this.events = events;
        this.prefix = prefix;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        events.add(prefix + "added");
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
        events.add(prefix + "removed");
    }

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {
        events.add(prefix + "registered");
        ctx.fireChannelRegistered();
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        events.add(prefix + "active");
        ctx.fireChannelActive();
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        events.add(prefix + "read " + text(message));
        ctx.fireChannelRead(message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
        events.add(prefix + "readComplete");
        ctx.fireChannelReadComplete();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        events.add(prefix + (ctx.channel().isWritable() ? "writable" : "unwritable"));
        ctx.fireChannelWritabilityChanged();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
        events.add(prefix + "event " + event);
        ctx.fireUserEventTriggered(event);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        events.add(prefix + "caught " + cause.getClass().getSimpleName());
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        events.add(prefix + "inactive");
        ctx.fireChannelInactive();
    }

    @Override
    public void channelUnregistered(ChannelHandlerContext ctx) {
        events.add(prefix + "unregistered");
        ctx.fireChannelUnregistered();
    }
}
