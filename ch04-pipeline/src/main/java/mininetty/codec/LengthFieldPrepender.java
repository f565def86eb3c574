package mininetty.codec;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;

/** Writes each {@link ByteBuffer}'s length in front of it. Channels on different threads may share one instance. */
@ChannelHandler.Sharable
public class LengthFieldPrepender extends ChannelOutboundHandlerAdapter {
    // TODO 4.18: Choose how to send a length and its body.

    public LengthFieldPrepender(int lengthFieldLength) {
        this(lengthFieldLength, false);
    }

    /**
     * The field is unsigned and big-endian. It has 1, 2, 3, 4 or 8 bytes; any other number is an {@link
     * IllegalArgumentException}.
     */
    public LengthFieldPrepender(int lengthFieldLength, boolean lengthIncludesLengthFieldLength) {
        throw todo("4.18");
    }

    /**
     * Passes on a buffer's length and its remaining bytes, in one write or in two, and leaves its position alone. Any
     * other message goes on unchanged. A length that does not fit in the field fails the write with {@link
     * IllegalArgumentException}.
     *
     * <p>A frame is sent whole or not at all, even if the promise is cancelled. Nothing comes between a length and its
     * body, even if a handler writes from {@code channelWritabilityChanged}.
     */
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        throw todo("4.18");
    }

    /** Passes the flush on, behind all the writes that came before it. */
    @Override
    public void flush(ChannelHandlerContext ctx) {
        throw todo("4.18");
    }
}
