package mininetty.pipeline;

import static java.util.Objects.requireNonNull;

import java.net.SocketAddress;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import org.jspecify.annotations.Nullable;

/** The requests as values, so that one piece of code can route them all. READ and FLUSH have no promise. */
enum Outbound {
    BIND,
    CONNECT,
    CLOSE,
    DEREGISTER,
    READ,
    WRITE,
    FLUSH;

    /** The payload of CONNECT. */
    record Route(SocketAddress remote, @Nullable SocketAddress local) {}

    /** Calls the method of {@code ctx}'s handler that goes with this request, here and now. */
    void deliver(AbstractChannelHandlerContext ctx, Object payload, @Nullable ChannelPromise promise) throws Exception {
        // As with reads in Inbound: most requests are writes.
        if (this == WRITE) {
            ctx.outboundHandler().write(ctx, payload, requireNonNull(promise));
        } else {
            deliverOther(ctx.outboundHandler(), ctx, payload, promise);
        }
    }

    private void deliverOther(
            ChannelOutboundHandler handler, ChannelHandlerContext ctx, Object payload, @Nullable ChannelPromise promise)
            throws Exception {
        switch (this) {
            case BIND -> handler.bind(ctx, (SocketAddress) payload, requireNonNull(promise));
            case CONNECT ->
                handler.connect(ctx, ((Route) payload).remote, ((Route) payload).local, requireNonNull(promise));
            case CLOSE -> handler.close(ctx, requireNonNull(promise));
            case DEREGISTER -> handler.deregister(ctx, requireNonNull(promise));
            case READ -> handler.read(ctx);
            case FLUSH -> handler.flush(ctx);
            default -> throw new AssertionError(this);
        }
    }
}
