package mininetty.channel;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.nio.ByteBuffer;

/**
 * Counts the bytes that a channel has accepted and not yet sent, and turns the count into writability. Any thread may
 * use it, because a write counts from the moment it is made, not from when it reaches the loop.
 *
 * <p>The marks are the {@link ChannelConfig#getWriteBufferWaterMark()} of the moment. Each change of writability fires
 * {@code channelWritabilityChanged} exactly once, after it is made, even when threads race. Handlers run inside that
 * event, so no lock may be held. A closed channel fires nothing.
 */
public final class PendingBytes {
    // TODO 3.9: Choose how to keep the count and the state.

    /** Starts at 0, and writable. The channel is still being constructed, so it cannot be asked anything yet. */
    PendingBytes(Channel channel) {
        // TODO 3.9: Keep what you need.
        todoLater("3.9");
    }

    /** Returns the bytes that a message stands for: those that remain in a ByteBuffer, and 8 for anything else. */
    public static int sizeOf(Object message) {
        throw todo("3.9");
    }

    /** Counts bytes that are now waiting. A total above the high mark is unwritable. Adding 0 changes nothing. */
    public void add(long bytes) {
        throw todo("3.9");
    }

    /** Counts bytes that have been sent, or have failed. A total below the low mark, or of 0, is writable. */
    public void subtract(long bytes) {
        throw todo("3.9");
    }

    /** Returns the bytes that have been added and not yet subtracted. */
    public long total() {
        throw todo("3.9");
    }

    /** Returns the state. Between the two marks, that is whatever it was before. */
    boolean isWritable() {
        // TODO 3.9: Report the state.
        todoLater("3.9");
        return true;
    }
}
