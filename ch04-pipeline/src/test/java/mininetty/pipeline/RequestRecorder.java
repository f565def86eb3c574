package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.text;

import java.net.SocketAddress;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Events;

/** Notes each request, and passes it on. */
final class RequestRecorder extends ChannelOutboundHandlerAdapter {
    private final Events events;

    RequestRecorder(Events events) {
        this.events = events;
    }

    @Override
    public void bind(ChannelHandlerContext ctx, SocketAddress local, ChannelPromise promise) {
        events.add("bind");
        ctx.bind(local, promise);
    }

    @Override
    public void connect(ChannelHandlerContext ctx, SocketAddress remote, SocketAddress local, ChannelPromise promise) {
        events.add(local == null ? "connect" : "connect from a given address");
        ctx.connect(remote, local, promise);
    }

    @Override
    public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) {
        events.add("disconnect");
        ctx.disconnect(promise);
    }

    @Override
    public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
        events.add("close");
        ctx.close(promise);
    }

    @Override
    public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) {
        events.add("deregister");
        ctx.deregister(promise);
    }

    @Override
    public void read(ChannelHandlerContext ctx) {
        events.add("read()");
        ctx.read();
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        events.add("write " + text(message));
        ctx.write(message, promise);
    }

    @Override
    public void flush(ChannelHandlerContext ctx) {
        events.add("flush");
        ctx.flush();
    }
}
