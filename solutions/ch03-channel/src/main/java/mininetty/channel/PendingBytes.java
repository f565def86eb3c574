package mininetty.channel;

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

    /**
     * Adds to the {@code total}. If that is now above the high {@link #marks() mark}, the channel turns
     * {@code unwritable}. Each change is {@link #announce announced} once, even when threads race.
     */
    public void add(long bytes) {
        // STEP 3.9: Count up, and turn unwritable above the high mark. [until then: nothing]
        if (total.addAndGet(bytes) > marks().high() && !unwritable.get() && unwritable.compareAndSet(false, true)) {
            announce();
        }
    }

    /** The reverse of {@link #add}: the channel turns writable below the low mark, or when nothing is left. */
    public void subtract(long bytes) {
        // STEP 3.9: Count down, and turn writable below the low mark. [until then: nothing]
        long left = total.addAndGet(-bytes);
        if (unwritable.get() && (left < marks().low() || left == 0) && unwritable.compareAndSet(true, false)) {
            announce();
        }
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

    private void announce() {
        // Closing empties the buffer, and that is no invitation to write.
        if (channel.isOpen()) {
            channel.pipeline().fireChannelWritabilityChanged();
        }
    }
}
