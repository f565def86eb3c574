package mininetty.codec;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a decoder has received and not yet consumed. No byte is ever overwritten, so a frame can be a slice of
 * them instead of a copy.
 */
final class Cumulation {
    private @Nullable ByteBuffer bytes;

    /** Whether we allocated {@code bytes}, so that the room past its limit is ours to fill. */
    private boolean owned;

    /** Adds the remaining bytes of {@code more}, without moving its position. */
    void append(ByteBuffer more) {
        ByteBuffer all = bytes;
        if (all == null || !all.hasRemaining()) {
            bytes = more.slice();
            owned = false;
            return;
        }
        int count = more.remaining();
        if (!owned || all.capacity() - all.limit() < count) {
            // Doubling keeps the total copying linear, however small the pieces.
            long room = (long) all.remaining() + Math.max(count, all.remaining());
            all = ByteBuffer.allocate((int) Math.min(room, Integer.MAX_VALUE - 8)).put(all).flip();
            bytes = all;
            owned = true;
        }
        int end = all.limit();
        all.limit(end + count).put(end, more, more.position(), count);
    }

    /** Returns the unread bytes, between position and limit. Moving the position consumes them. */
    ByteBuffer unread() {
        return bytes != null ? bytes : ByteBuffer.allocate(0);
    }

    /** Returns the unread bytes and forgets them. */
    ByteBuffer takeAll() {
        ByteBuffer rest = unread().slice();
        bytes = null;
        return rest;
    }

    /** Lets go of the memory if all is consumed, so that an idle channel holds no buffer. */
    void releaseIfEmpty() {
        if (bytes != null && !bytes.hasRemaining()) {
            bytes = null;
        }
    }
}
