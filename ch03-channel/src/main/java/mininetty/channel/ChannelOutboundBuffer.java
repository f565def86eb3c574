package mininetty.channel;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes that the socket has not taken yet, oldest first. Loop thread only.
 *
 * <pre>
 * [flushed, partly sent] [flushed] [not flushed] [not flushed]
 * </pre>
 *
 * <p>Until it succeeds or fails, a write counts in {@link PendingBytes} for its whole {@link PendingBytes#sizeOf size}
 * plus {@link #ENTRY_OVERHEAD}. Completing a promise and changing that count both run other code, which may add, flush
 * or close before it returns.
 */
public final class ChannelOutboundBuffer {
    // TODO 3.10: Choose how to keep the writes.

    /** What a write costs beyond its bytes, so that a flood of tiny ones also reaches the high mark. */
    static final int ENTRY_OVERHEAD = 96;

    ChannelOutboundBuffer(PendingBytes pending) {
        // TODO 3.10: Keep what you need.
        todoLater("3.10");
    }

    /**
     * Queues a write behind the others, not flushed. Of a ByteBuffer, the bytes that now lie between position and limit
     * will be sent. This class moves neither, and the owner is free to move both.
     */
    public void addMessage(Object message, ChannelPromise promise) {
        throw todo("3.10");
    }

    /** Makes every write so far a flushed one. */
    public void addFlush() {
        throw todo("3.10");
    }

    /** Tells whether no flushed write is waiting. */
    public boolean isEmpty() {
        throw todo("3.10");
    }

    /**
     * Offers the socket, in at most one call, as many unsent bytes of the flushed writes as fit in {@code staging}. The
     * messages are all ByteBuffers. A write succeeds when the socket has taken its last byte, and an empty one as soon
     * as those before it have succeeded.
     *
     * @param staging lent for this call only, with any position, limit and content
     * @return false if the socket took less than it was offered, which means that it is full
     */
    public boolean writeTo(WritableByteChannel socket, ByteBuffer staging) throws IOException {
        throw todo("3.10");
    }

    /** For a channel without a socket: hands each flushed message to {@code sink}, and then lets its write succeed. */
    public void drainTo(Consumer<Object> sink) {
        throw todo("3.10");
    }

    /** Fails the flushed writes, oldest first. The others stay, and the buffer can still be used. */
    public void failFlushed(Throwable cause) {
        throw todo("3.10");
    }

    /**
     * Fails every write that still waits: with {@code cause}, or if that is null, with {@link ClosedChannelException}.
     * Their listeners find the buffer closed. A write that the socket has taken whole still succeeds, even if it is the
     * listener of an earlier write that closes.
     */
    public void close(@Nullable Throwable cause) {
        throw todo("3.10");
    }

    /** Tells whether {@link #close} has been called. Callers add no message after that. Any thread may ask. */
    public boolean isClosed() {
        throw todo("3.10");
    }
}
