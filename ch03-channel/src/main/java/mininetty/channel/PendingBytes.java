package mininetty.channel;

import static mininetty.todo.Todo.todoLater;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes that a channel has accepted and not yet sent, and turns the count into writability. Any thread may
 * use it, because a write counts from the moment it is made, not from when it reaches the loop.
 */
public final class PendingBytes {

    private final Channel channel;
    private final AtomicLong total = new AtomicLong();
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
            checkHighMark(total.addAndGet(bytes));
        }
    }

    /** Counts bytes that have been sent, or have failed. */
    public void subtract(long bytes) {
        checkLowMark(total.addAndGet(-bytes));
    }

    /**
     * Turns {@code unwritable} if more bytes are waiting than the high {@link #marks() mark} allows. Each change is
     * {@link #fireWritabilityChanged fired} once, after it is made, even when threads race.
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

    public long total() {
        return total.get();
    }

    boolean isWritable() {
        return !unwritable.get();
    }

    private WriteBufferWaterMark marks() {
        return channel.config().getWriteBufferWaterMark();
    }

    private void fireWritabilityChanged() {
        // Closing empties the buffer, and that is no invitation to write.
        if (channel.isOpen()) {
            channel.pipeline().fireChannelWritabilityChanged();
        }
    }
}
