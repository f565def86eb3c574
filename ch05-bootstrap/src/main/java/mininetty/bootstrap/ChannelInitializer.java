package mininetty.bootstrap;

import static mininetty.todo.Todo.todo;

import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.loop.Log;
import mininetty.pipeline.ChannelInboundHandlerAdapter;

/** A handler whose one job is to add the real ones to each new channel, and then to leave. */
@ChannelHandler.Sharable
public abstract class ChannelInitializer<C extends Channel> extends ChannelInboundHandlerAdapter {
    /** Adds the channel's handlers. Runs once per channel, on its loop, before {@code channelRegistered}. */
    protected abstract void initChannel(C channel) throws Exception;

    /**
     * Calls {@link #initChannel} with {@link #channelOf} the context; what that throws goes to
     * {@link #exceptionCaught}. Either way this handler then leaves the pipeline, unless {@code initChannel} has
     * removed it already.
     */
    @Override
    public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
        // TODO 5.1: Set the channel up, and leave the pipeline.
        throw todo("5.1");
    }

    /** A channel with half of its handlers is of no use: logs the cause ({@link Log#warn}) and closes it. */
    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
        // TODO 5.1: Close this one channel.
        throw todo("5.1");
    }

    @SuppressWarnings("unchecked") // A wrong type fails in initChannel, with a ClassCastException that names both.
    private C channelOf(ChannelHandlerContext ctx) {
        return (C) ctx.channel();
    }
}
