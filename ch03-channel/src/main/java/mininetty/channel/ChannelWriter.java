package mininetty.channel;

import static mininetty.todo.Todo.todo;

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
        // TODO 3.7: Queue the message, or fail its promise.
        throw todo("3.7");
    }

    /** Marks what is in {@code outbound} as flushed, and tries to send it ({@link #flush0}). */
    void flush() {
        // TODO 3.7: Release the writes, and send them.
        throw todo("3.7");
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
        // TODO 3.7: Send, but never from inside a send.
        throw todo("3.7");
    }

    /**
     * A failed write leaves a hole in the stream, so nothing can be sent after it. The channel closes, or with
     * {@link ChannelOption#AUTO_CLOSE} off, only {@code outbound} does. Either way, the promises carry the cause.
     */
    private void writeFailed(IOException cause) {
        // TODO 3.12: Nothing can be sent after a failed write.
        throw todo("3.12");
    }
}
