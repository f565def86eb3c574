package mininetty.codec;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.pipeline.ChannelInboundHandlerAdapter;

/**
 * Turns a stream of bytes into messages. TCP keeps the bytes in order but not the boundaries between writes, so this
 * class gathers them until {@link #decode} can make something of them. An instance serves one channel.
 */
public abstract class ByteToMessageDecoder extends ChannelInboundHandlerAdapter {
    private final Cumulation cumulation = new Cumulation();

    /** Bytes that a handler fired from inside our own call. The buffer that is being decoded must not change. */
    private final Cumulation reentrantReads = new Cumulation();

    /** True during a call of {@link #decodeCumulation}. */
    private boolean decoding;

    /** Whether bytes have come in, and whether a message has gone out, since the last channelReadComplete. */
    private boolean gotBytes;

    private boolean firedMessage;

    protected ByteToMessageDecoder() {
        if (isSharable()) {
            throw new IllegalStateException("a decoder holds one channel's bytes, so it cannot be @Sharable");
        }
    }

    /**
     * Consumes bytes from {@code in}, by moving its position, and adds messages to {@code out}. If there is too little
     * for a message, leaves the position alone, and is called again when there is more. A message may be a slice of
     * {@code in}. Do not keep {@code in} itself, or change its limit.
     *
     * <p>To refuse a bad message, consume it and then throw: decoding goes on behind it. Bytes that were not consumed
     * are kept, and offered again with the next read.
     */
    protected abstract void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception;

    /** Gets the bytes that are left when the stream ends, perhaps none. By default, tries {@link #decode} on them. */
    protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        if (in.hasRemaining()) {
            decode(ctx, in, out);
        }
    }

    /** Runs when this decoder has been removed. */
    protected void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {}

    /**
     * Calls {@link #decode} once, and fires its messages ({@link #fireMessages}), even if it throws. A call that adds a
     * message and consumes nothing would do so for ever: that is a {@link DecoderException}.
     */
    private void decodeOnce(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        // STEP 4.8: Decode, and pass on what came of it.
        int before = in.position();
        try {
            decode(ctx, in, out);
            if (in.position() == before && !out.isEmpty()) {
                throw new DecoderException(getClass().getName() + " made a message without consuming a byte");
            }
        } finally {
            fireMessages(ctx, out);
        }
    }

    /**
     * Repeats {@link #decodeOnce} for as long as bytes are left, each call consumes some, and this handler has not been
     * removed.
     *
     * <p>If a call consumes bytes and throws while the channel is open, {@link #exceptionCaught} gets the exception
     * ({@link #asDecoderException}), and decoding goes on. Any other exception ends this method.
     */
    private void callDecode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        // STEP 4.8: One read may hold many messages, or part of one.
        while (in.hasRemaining() && !ctx.isRemoved()) {
            int before = in.position();
            try {
                decodeOnce(ctx, in, out);
            } catch (Exception e) {
                // One read can hold thousands of bad messages. Closing the channel must stop the reports.
                if (in.position() == before || !ctx.channel().isOpen()) {
                    throw e;
                }
                exceptionCaught(ctx, asDecoderException(e));
            }
            if (in.position() == before) {
                return;
            }
        }
    }

    /**
     * Passes the event on. Before that, if auto-read is off and this pass {@code gotBytes} but has not
     * {@code firedMessage}, asks to read more: the application is still waiting for the message that it asked for.
     * Both flags start afresh for the next pass.
     */
    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
        // STEP 4.8: Do not let half a message stall the channel.
        if (gotBytes && !firedMessage && !ctx.channel().config().isAutoRead()) {
            ctx.read();
        }
        gotBytes = false;
        firedMessage = false;
        ctx.fireChannelReadComplete();
    }

    /**
     * This decoder has been removed. Takes what is left in the {@code cumulation} and, if that is anything, fires it as
     * {@code channelRead} and then {@code channelReadComplete}.
     */
    private void handOverLeftovers(ChannelHandlerContext ctx) {
        // STEP 4.9: The unread bytes belong to the next handler now. [until then: nothing]
        ByteBuffer rest = cumulation.takeAll();
        if (rest.hasRemaining()) {
            ctx.fireChannelRead(rest);
            ctx.fireChannelReadComplete();
        }
    }

    /**
     * No more bytes will come: calls {@link #decodeLast} on {@code in} and fires the messages, even if it throws. If
     * there were any, {@code channelReadComplete} follows.
     */
    private void decodeLeftovers(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
        // STEP 4.9: Give the subclass a last look. [until then: nothing]
        try {
            decodeLast(ctx, in, out);
        } finally {
            if (!out.isEmpty()) {
                fireMessages(ctx, out);
                ctx.fireChannelReadComplete();
            }
        }
    }

    /** See {@link Cumulation#expect}. */
    final void expectMessageOf(long length) {
        cumulation.expect(length);
    }

    /** Fires each message in {@code out}, and empties it. */
    private void fireMessages(ChannelHandlerContext ctx, List<Object> out) {
        for (int i = 0; i < out.size(); i++) {
            firedMessage = true;
            ctx.fireChannelRead(out.get(i));
        }
        out.clear();
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
        if (!(message instanceof ByteBuffer bytes)) {
            ctx.fireChannelRead(message);
            return;
        }
        gotBytes = true;
        if (decoding) {
            reentrantReads.append(bytes);
        } else {
            cumulation.append(bytes);
            decodeCumulation(ctx, false);
        }
    }

    private void decodeCumulation(ChannelHandlerContext ctx, boolean last) throws Exception {
        decoding = true;
        try {
            List<Object> out = new ArrayList<>(2);
            do {
                callDecode(ctx, cumulation.unread(), out);
            } while (appendReentrantReads());
            if (last && !ctx.isRemoved()) {
                decodeLeftovers(ctx, cumulation.unread(), out);
            }
        } catch (Exception e) {
            throw asDecoderException(e);
        } finally {
            decoding = false;
            appendReentrantReads();
            if (ctx.isRemoved()) {
                handlerRemoved(ctx);
            } else if (last || !cumulation.unread().hasRemaining()) {
                // Drops the buffer: an idle channel holds none, and bytes that failed at the end are not tried again.
                cumulation.takeAll();
            }
        }
    }

    /** Returns whether there were any. */
    private boolean appendReentrantReads() {
        boolean any = reentrantReads.unread().hasRemaining();
        if (any) {
            cumulation.append(reentrantReads.takeAll());
        }
        return any;
    }

    @Override
    public final void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
        // In the middle of decoding it is too early to say what is left, so decodeCumulation calls again.
        if (!decoding) {
            handOverLeftovers(ctx);
            handlerRemoved0(ctx);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) throws Exception {
        endOfInput(ctx, ctx::fireChannelInactive);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
        if (event instanceof ChannelInputShutdownEvent) {
            endOfInput(ctx, () -> ctx.fireUserEventTriggered(event));
        } else {
            ctx.fireUserEventTriggered(event);
        }
    }

    private void endOfInput(ChannelHandlerContext ctx, Runnable passOn) throws Exception {
        try {
            if (!decoding) {
                decodeCumulation(ctx, true);
            }
        } finally {
            passOn.run();
        }
    }

    private static DecoderException asDecoderException(Exception e) {
        return e instanceof DecoderException already ? already : new DecoderException(e);
    }
}
