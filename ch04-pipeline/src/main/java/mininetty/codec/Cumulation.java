package mininetty.codec;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;

/**
 * The bytes that a decoder has received and not yet consumed. One thread uses it at a time.
 *
 * <p>No byte is ever overwritten, so a frame can be a slice of these bytes instead of a copy. However small the pieces
 * are, the copying stays linear: all the arrays that it makes add up to at most 10 times the bytes that were appended.
 * Consumed bytes do not pile up, so a long stream needs no large array.
 */
final class Cumulation {
    // TODO 4.8: Choose how to store the bytes.

    /**
     * Adds the remaining bytes of {@code more}, which may be read-only. It may keep that buffer, but changes nothing in
     * it.
     */
    void append(ByteBuffer more) {
        throw todo("4.8");
    }

    /**
     * A hint, which may be ignored: the message that starts at the first unread byte has this length. It comes from the
     * peer, so memory must still be in proportion to the bytes that have arrived.
     */
    void expect(long length) {
        throw todo("4.8");
    }

    /**
     * Returns a buffer with the unread bytes between its position and limit. Moving the position consumes them. The
     * caller may use the buffer until the next {@link #append} or {@link #takeAll}, and slices of it for ever. Bytes
     * that were copied are in a heap buffer whose {@code array()} can be called.
     */
    ByteBuffer unread() {
        throw todo("4.8");
    }

    /** Returns the unread bytes, perhaps none, and forgets them. */
    ByteBuffer takeAll() {
        throw todo("4.8");
    }
}
