package mininetty.codec;

import java.nio.ByteBuffer;

/**
 * The bytes that a decoder has received and not yet consumed. No byte is ever overwritten, so a frame can be a slice of
 * them instead of a copy.
 */
final class Cumulation {
    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    /** The unread bytes lie between position and limit. The room past the limit is ours to fill. */
    private ByteBuffer bytes = EMPTY;

    private long expectedLength;

    /** Adds the remaining bytes of {@code more}, without moving its position. */
    void append(ByteBuffer more) {
        int count = more.remaining();
        if (count == 0) {
            return;
        }
        if (!bytes.hasRemaining()) {
            // Most reads hold whole messages, and need no copy. A slice has no room past its limit.
            bytes = more.slice();
            return;
        }
        if (bytes.capacity() - bytes.limit() < count) {
            int capacity = (int) Math.min(capacityFor(count), Integer.MAX_VALUE - 8);
            bytes = ByteBuffer.allocate(capacity).put(bytes).flip();
        }
        int end = bytes.limit();
        bytes.limit(end + count).put(end, more, more.position(), count);
    }

    private long capacityFor(int count) {
        long held = bytes.remaining();
        // A peer may announce any length, so room for all of it is made only when a quarter has come.
        if (held < expectedLength && expectedLength <= 4 * (held + count)) {
            return expectedLength + count;
        }
        // Doubling keeps the total copying linear, however small the pieces.
        return held + Math.max(count, held);
    }

    /** Notes the length of the message at the position, so that its bytes are copied once and not at each doubling. */
    void expect(long length) {
        expectedLength = length;
    }

    /** Returns the unread bytes, between position and limit. Moving the position consumes them. */
    ByteBuffer unread() {
        return bytes;
    }

    /** Returns the unread bytes, perhaps none, and forgets them. */
    ByteBuffer takeAll() {
        ByteBuffer rest = bytes.slice();
        bytes = EMPTY;
        return rest;
    }
}
