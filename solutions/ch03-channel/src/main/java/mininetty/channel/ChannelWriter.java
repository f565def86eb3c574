package mininetty.channel;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;

/** A channel's write path: it queues messages, and has the channel send them on a flush. Loop thread only. */
final class ChannelWriter {
    private final AbstractChannel channel;
    private final ChannelOutboundBuffer outbound;
    private boolean flushing;

    ChannelWriter(AbstractChannel channel, ChannelOutboundBuffer outbound) {
        this.channel = channel;
        this.outbound = outbound;
    }

    /**
     * Adds the message to {@code outbound}, unless the promise was cancelled; from here on it cannot be. The promise
     * fails with {@link ClosedChannelException} if {@code outbound} is closed, and with
     * {@link UnsupportedOperationException} unless the channel {@link AbstractChannel#canWrite} such a message.
     */
    void write(Object message, ChannelPromise promise) {
        // STEP 3.7: Queue the message, or fail its promise.
        if (outbound.isClosed()) {
            promise.tryFailure(new ClosedChannelException());
        } else if (!channel.canWrite(message)) {
            String type = message.getClass().getName();
            promise.tryFailure(new UnsupportedOperationException("cannot write a " + type + "; add an encoder"));
        } else if (promise.setUncancellable()) {
            outbound.addMessage(message, promise);
        }
    }

    /** Marks what is in {@code outbound} as flushed, and tries to send it ({@link #flush0}). */
    void flush() {
        // STEP 3.7: Release the writes, and send them.
        outbound.addFlush();
        flush0();
    }

    /**
     * Sends what is flushed, if anything, with {@link AbstractChannel#doWrite}; an IOException from that goes to
     * {@link #writeFailed}. If the channel is not active, the flushed writes fail instead: with
     * {@link NotYetConnectedException} if it is open, and {@link ClosedChannelException} if not.
     *
     * <p>A write's listener may flush again, from inside {@code doWrite}. That call must return at once
     * ({@code flushing}): the one under way will find the new writes.
     */
    void flush0() {
        // STEP 3.7: Send, but never from inside a send.
        if (flushing || outbound.isEmpty()) {
            return;
        }
        flushing = true;
        try {
            if (channel.isActive()) {
                channel.doWrite(outbound);
            } else {
                outbound.failFlushed(channel.isOpen() ? new NotYetConnectedException() : new ClosedChannelException());
            }
        } catch (IOException e) {
            writeFailed(e);
        } finally {
            flushing = false;
        }
    }

    /**
     * A failed write leaves a hole in the stream, so nothing can be sent after it. The channel closes, or with
     * {@link ChannelOption#AUTO_CLOSE} off, only {@code outbound} does. Either way, the promises carry the cause.
     */
    private void writeFailed(IOException cause) {
        // STEP 3.12: Nothing can be sent after a failed write.
        if (channel.config().isAutoClose()) {
            channel.closeNow(cause);
        } else {
            outbound.close(cause);
        }
    }
}
