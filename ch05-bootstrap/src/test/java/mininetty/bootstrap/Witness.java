package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.textOf;

import java.net.SocketAddress;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Events;
import mininetty.pipeline.ChannelDuplexHandler;

/** A handler that notes how its channel starts and what it reads, and passes on all but the bytes. */
@ChannelHandler.Sharable
final class Witness extends ChannelDuplexHandler {
    private final Events events;

    Witness(Events events) {
        this.events = events;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        events.add("handlerAdded");
    }

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {
        events.add("channelRegistered");
        ctx.fireChannelRegistered();
    }

    @Override
    public void bind(ChannelHandlerContext ctx, SocketAddress local, ChannelPromise promise) {
        events.add("bind");
        ctx.bind(local, promise);
    }

    @Override
    public void connect(ChannelHandlerContext ctx, SocketAddress remote, SocketAddress local, ChannelPromise promise) {
        events.add(local == null ? "connect" : "connect from " + local);
        ctx.connect(remote, local, promise);
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        events.add("channelActive");
        ctx.fireChannelActive();
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        if (message instanceof Channel) {
            events.add("read a connection");
            ctx.fireChannelRead(message);
        } else {
            events.add("read " + textOf(message));
        }
    }
}
