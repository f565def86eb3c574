package mininetty.channel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes that the socket has not taken yet, oldest first. Loop thread only.
 *
 * <pre>
 * first -> [flushed, partly sent] -> [flushed] -> [not flushed] -> [not flushed] &lt;- last
 * </pre>
 *
 * <p>Completing a promise runs its listeners, and they may write, flush or close. So whatever completes one first puts
 * the fields in order, and reads them afresh afterwards.
 */
public final class ChannelOutboundBuffer {
    /** What a write costs beyond its bytes, so that a flood of tiny ones also reaches the high mark. */
    private static final int ENTRY_OVERHEAD = 96;

    private final PendingBytes pending;
    private @Nullable Entry first;
    private @Nullable Entry last;
    private int flushedCount;
    private int unflushedCount;

    /** The bytes that the socket has taken, counted from the start of the {@code first} entry. */
    private long sentBytes;

    private volatile boolean closed;

    private static final class Entry {
        final Object message;
        final int length;
        final ChannelPromise promise;

        @Nullable
        Entry next;

        Entry(Object message, ChannelPromise promise) {
            // A slice, since the buffer's owner is free to move its position and limit.
            this.message = message instanceof ByteBuffer bytes ? bytes.slice() : message;
            this.length = PendingBytes.sizeOf(message);
            this.promise = promise;
        }

        /** What this entry counts for in {@link PendingBytes}. */
        long weight() {
            return (long) length + ENTRY_OVERHEAD;
        }
    }

    ChannelOutboundBuffer(PendingBytes pending) {
        this.pending = pending;
    }

    /**
     * Links a new entry behind {@code last} and counts it as unflushed. Last of all, as that may fire an event, adds
     * its weight to {@code pending}.
     */
    public void addMessage(Object message, ChannelPromise promise) {
        // STEP 3.6: Put the write at the end of the list.
        Entry entry = new Entry(message, promise);
        if (last == null) {
            first = entry;
        } else {
            last.next = entry;
        }
        last = entry;
        unflushedCount++;
        pending.add(entry.weight());
    }

    /** Counts every entry so far as flushed. */
    public void addFlush() {
        // STEP 3.6: Release the writes made so far.
        flushedCount += unflushedCount;
        unflushedCount = 0;
    }

    /**
     * Adds {@code count} to {@code sentBytes}. Then each flushed entry that has now been sent whole is removed
     * ({@link #removeFirst}), its length leaves {@code sentBytes}, its promise succeeds, and its weight leaves
     * {@code pending}.
     *
     * <p>The count may end in the middle of an entry, and may be 0: an empty entry needs no bytes to be done.
     */
    public void removeBytes(long count) {
        // STEP 3.6: Match the bytes that were sent with the writes that they belong to.
        sentBytes += count;
        long freed = 0;
        while (flushedCount > 0 && first != null && first.length <= sentBytes) {
            Entry done = removeFirst();
            sentBytes -= done.length;
            freed += done.weight();
            done.promise.trySuccess();
        }
        pending.subtract(freed);
    }

    /** Unlinks and returns the first entry, which must be a flushed one. */
    private Entry removeFirst() {
        Entry entry = Objects.requireNonNull(first);
        first = entry.next;
        if (first == null) {
            last = null;
        }
        flushedCount--;
        return entry;
    }

    /**
     * Offers the socket as many flushed bytes as fit in {@code staging}, and completes the writes that it took.
     * Returns false if it did not take them all, which means that it is full.
     */
    public boolean writeTo(WritableByteChannel socket, ByteBuffer staging) throws IOException {
        int offered = copyFlushedBytes(staging);
        int taken = offered == 0 ? 0 : socket.write(staging);
        removeBytes(taken);
        return taken == offered;
    }

    // The JDK would copy each heap buffer to a direct one anyway. Doing it here makes many writes one system call.
    private int copyFlushedBytes(ByteBuffer staging) {
        staging.clear();
        int filled = 0;
        int skip = (int) sentBytes;
        Entry entry = first;
        for (int left = flushedCount; left > 0 && entry != null && filled < staging.capacity(); left--) {
            int count = Math.min(entry.length - skip, staging.capacity() - filled);
            staging.put(filled, (ByteBuffer) entry.message, skip, count);
            filled += count;
            skip = 0;
            entry = entry.next;
        }
        staging.limit(filled);
        return filled;
    }

    /** Hands the flushed messages to {@code sink} and completes their writes: for a channel without a socket. */
    public void drainTo(Consumer<Object> sink) {
        while (flushedCount > 0 && first != null) {
            sink.accept(first.message);
            Entry done = removeFirst();
            done.promise.trySuccess();
            pending.subtract(done.weight());
        }
    }

    /** Tells whether no flushed write is waiting. */
    public boolean isEmpty() {
        return flushedCount == 0;
    }

    /** Fails the flushed writes. */
    public void failFlushed(Throwable cause) {
        sentBytes = 0;
        while (flushedCount > 0) {
            Entry failed = removeFirst();
            failed.promise.tryFailure(cause);
            pending.subtract(failed.weight());
        }
    }

    /** Fails every write that still waits: with {@code cause}, or if that is null, with ClosedChannelException. */
    public void close(@Nullable Throwable cause) {
        closed = true;
        if (sentBytes > 0) {
            // A listener may be closing from inside removeBytes: what the socket has taken whole did not fail.
            removeBytes(0);
        }
        if (first != null) {
            addFlush();
            failFlushed(cause == null ? new ClosedChannelException() : cause);
        }
    }

    /** Tells whether it is too late to add a message. Any thread may ask. */
    public boolean isClosed() {
        return closed;
    }
}
