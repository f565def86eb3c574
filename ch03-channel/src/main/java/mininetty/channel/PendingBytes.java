package mininetty.channel;

import static mininetty.todo.Todo.todoLater;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * Counts the bytes that a channel has accepted and not yet sent, and turns the count into writability. Any thread may
 * use it, because a write counts from the moment it is made, not from when it reaches the loop.
 */
public final class PendingBytes {
    private static final AtomicLongFieldUpdater<PendingBytes> ADDED_ON_LOOP =
            AtomicLongFieldUpdater.newUpdater(PendingBytes.class, "addedOnLoop");
    private static final AtomicLongFieldUpdater<PendingBytes> BALANCE =
            AtomicLongFieldUpdater.newUpdater(PendingBytes.class, "balance");

    private final Channel channel;

    // The count is the sum of two. The first only grows, and only on the loop, so it needs no atomic move. All other
    // changes go to the second, which is therefore mostly negative.
    private volatile long addedOnLoop;
    private volatile long balance;

    private final AtomicBoolean unwritable = new AtomicBoolean();

    PendingBytes(Channel channel) {
        this.channel = channel;
    }

    /** Returns the bytes that a message stands for. One that has yet to be encoded gets a small guess. */
    public static int sizeOf(Object message) {
        return message instanceof ByteBuffer bytes ? bytes.remaining() : 8;
    }

    /** Counts bytes that are now waiting. */
    public void add(long bytes) {
        // A flush that crosses threads adds nothing, and must not turn the channel unwritable on a stale count.
        if (bytes > 0) {
            checkHighMark(BALANCE.addAndGet(this, bytes) + addedOnLoop);
        }
    }

    /** The same as {@link #add}, and quicker. Loop thread only. */
    void addOnLoop(long bytes) {
        long added = addedOnLoop + bytes;
        ADDED_ON_LOOP.lazySet(this, added);
        checkHighMark(balance + added);
    }

    /** Counts bytes that have been sent, or have failed. */
    public void subtract(long bytes) {
        checkLowMark(BALANCE.addAndGet(this, -bytes) + addedOnLoop);
    }

    /**
     * Turns {@code unwritable} if more bytes are waiting than the high {@link #marks() mark} allows. Each change is
     * {@link #announce announced} once, after it is made, even when threads race.
     */
    private void checkHighMark(long waiting) {
        // TODO 3.9: Turn unwritable above the high mark.
        todoLater("3.9");
    }

    /** The reverse of {@link #checkHighMark}: turns writable below the low mark, or when nothing is waiting. */
    private void checkLowMark(long waiting) {
        // TODO 3.9: Turn writable below the low mark.
        todoLater("3.9");
    }

    /** Returns the count. Off the loop it may be too high, by what the loop has written during the call. */
    public long total() {
        return balance + addedOnLoop;
    }

    boolean isWritable() {
        return !unwritable.get();
    }

    private WriteBufferWaterMark marks() {
        return channel.config().getWriteBufferWaterMark();
    }

    private void announce() {
        // Closing empties the buffer, and that is no invitation to write.
        if (channel.isOpen()) {
            channel.pipeline().fireChannelWritabilityChanged();
        }
    }
}
