package mininetty.pipeline;

import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.kit.NotOnNetty;

/** Handlers that do one thing, and pass everything else on. */
final class Handlers {
    interface Change {
        void run(ChannelHandlerContext ctx) throws Exception;
    }

    interface Event<T> {
        void run(ChannelHandlerContext ctx, T payload) throws Exception;
    }

    interface Write {
        void run(ChannelHandlerContext ctx, Object message, ChannelPromise promise) throws Exception;
    }

    private Handlers() {}

    /** Appends the tag to each inbound message, so that a message tells where it has been. */
    static ChannelHandler tagIn(String tag) {
        return onRead((ctx, message) -> ctx.fireChannelRead(message + tag));
    }

    /** Appends the tag to each outbound message. */
    static ChannelHandler tagOut(String tag) {
        return onWrite((ctx, message, promise) -> ctx.write(message + tag, promise));
    }

    static ChannelHandler onAdded(Change action) {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
                action.run(ctx);
            }
        };
    }

    static ChannelHandler onRemoved(Change action) {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
                action.run(ctx);
            }
        };
    }

    static ChannelHandler onRead(Event<Object> action) {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
                action.run(ctx, message);
            }
        };
    }

    static ChannelHandler onException(Event<Throwable> action) {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
                action.run(ctx, cause);
            }
        };
    }

    static ChannelHandler onWrite(Write action) {
        return new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) throws Exception {
                action.run(ctx, message, promise);
            }
        };
    }

    /** Returns the names on five steps along the links. A race can interrupt it, as it is not in a test class. */
    @NotOnNetty("the links of a context")
    static String walk(ChannelHandlerContext start, boolean forward) {
        AbstractChannelHandlerContext ctx = (AbstractChannelHandlerContext) start;
        StringBuilder met = new StringBuilder(start.name());
        for (int steps = 0; steps < 5; steps++) {
            ctx = forward ? ctx.next : ctx.prev;
            met.append(" > ").append(ctx.name());
        }
        return met.toString();
    }
}
