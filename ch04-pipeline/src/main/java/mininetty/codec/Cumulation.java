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

    /** The length of the last message that the decoder has seen the start of. Only a hint. */
    private int expected;

    private @Nullable Cumulation aside;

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
            long room = roomFor(all.remaining(), count);
            all = ByteBuffer.allocate((int) Math.min(room, Integer.MAX_VALUE - 8))
                    .put(all)
                    .flip();
            bytes = all;
            owned = true;
        }
        int end = all.limit();
        all.limit(end + count).put(end, more, more.position(), count);
    }

    private long roomFor(long held, int count) {
        // A peer may announce any length, so it is believed only once a quarter of it has come.
        if (expected > held && expected <= 4 * (held + count)) {
            return (long) expected + count;
        }
        // Doubling keeps the total copying linear, however small the pieces.
        return held + Math.max(count, held);
    }

    /** Notes how long the message at the position is, so that room can be made for it once and not again and again. */
    void expect(long length) {
        expected = (int) Math.min(length, Integer.MAX_VALUE);
    }

    /** Returns the unread bytes, between position and limit. Moving the position consumes them. */
    ByteBuffer unread() {
        return bytes != null ? bytes : ByteBuffer.allocate(0);
    }

    boolean hasUnread() {
        return bytes != null && bytes.hasRemaining();
    }

    /** Returns the unread bytes, perhaps none, and forgets them. */
    ByteBuffer takeAll() {
        ByteBuffer rest = unread().slice();
        clear();
        return rest;
    }

    void clear() {
        bytes = null;
    }

    /** Keeps bytes for {@link #appendSetAside}, and leaves the {@link #unread()} buffer as it is. */
    void setAside(ByteBuffer more) {
        if (aside == null) {
            aside = new Cumulation();
        }
        aside.append(more);
    }

    /** Appends what was set aside, and returns false if nothing was. */
    boolean appendSetAside() {
        if (aside == null) {
            return false;
        }
        append(aside.unread());
        aside = null;
        return true;
    }
}
