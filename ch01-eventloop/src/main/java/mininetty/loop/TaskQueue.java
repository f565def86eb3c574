package mininetty.loop;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue that any thread may add to and only the loop thread takes from. Netty uses JCTools.
 *
 * <p>It is an endless row of slots, made a chunk at a time. A producer fills the first empty slot with one
 * compare-and-set, and no slot is ever empty again, so nobody waits for anybody.
 *
 * <pre>
 * [TAKEN][TAKEN][task][task] -> [task][null][null][null]
 *                ^ POLLED              ^ FILLED
 * </pre>
 */
final class TaskQueue {
    static final int CHUNK_SLOTS = 512;

    private static final Object TAKEN = new Object();
    private static final Object CLOSED = new Object();

    // Two slot numbers, kept far apart in an array. As fields they would share a cache line, which the producers' cores
    // and the loop's would then take from each other for every task.
    private static final int FILLED = 16;
    private static final int POLLED = 32;
    private final AtomicLongArray counts = new AtomicLongArray(48);

    private volatile Chunk oldest = new Chunk(0);

    /** With FILLED, where a producer starts to look. Both may lag behind, but never run ahead. */
    private volatile Chunk newest = oldest;

    /** The slots from number {@code first} on. Once the loop has left a chunk, its {@code next} is itself. */
    private static final class Chunk {
        final long first;
        final AtomicReferenceArray<@Nullable Object> slots = new AtomicReferenceArray<>(CHUNK_SLOTS);
        final AtomicReference<@Nullable Chunk> next = new AtomicReference<>();

        Chunk(long first) {
            this.first = first;
        }

        long end() {
            return first + CHUNK_SLOTS;
        }

        int indexOf(long slot) {
            return (int) (slot - first);
        }
    }

    /** Adds a task, or returns false if the queue is closed. The two cannot overlap: no task is left in between. */
    boolean offer(Runnable task) {
        long slot = fillFirstEmptySlot(task);
        if (slot >= 0) {
            counts.setRelease(FILLED, slot + 1);
        }
        return slot >= 0;
    }

    /** Refuses all later offers. The tasks that it has accepted can still be polled. */
    void close() {
        fillFirstEmptySlot(CLOSED);
    }

    /** Returns the slot's number, or -1 if CLOSED comes before it. */
    private long fillFirstEmptySlot(Object item) {
        Chunk chunk = newest;
        for (long slot = counts.getAcquire(FILLED); ; slot++) {
            while (slot >= chunk.end()) {
                chunk = chunkAfter(chunk);
                newest = chunk;
            }
            slot = Math.max(slot, chunk.first);
            Object seen = chunk.slots.compareAndExchange(chunk.indexOf(slot), null, item);
            if (seen == null || seen == CLOSED) {
                return seen == null ? slot : -1;
            }
        }
    }

    private Chunk chunkAfter(Chunk full) {
        Chunk next;
        while ((next = full.next.get()) == null) {
            full.next.compareAndSet(null, new Chunk(full.end()));
        }
        return next == full ? oldest : next;
    }

    /** Removes the oldest task, or returns null if there is none. Loop thread only. */
    @Nullable
    Runnable poll() {
        Runnable task = peek();
        if (task != null) {
            long slot = counts.getPlain(POLLED);
            oldest.slots.setPlain(oldest.indexOf(slot), TAKEN);
            counts.setPlain(POLLED, slot + 1);
        }
        return task;
    }

    /** Tells whether {@link #poll} would return null. Loop thread only. */
    boolean isEmpty() {
        return peek() == null;
    }

    private @Nullable Runnable peek() {
        long slot = counts.getPlain(POLLED);
        Chunk chunk = oldest;
        if (slot == chunk.end()) {
            Chunk next = chunk.next.get();
            if (next == null) {
                return null;
            }
            oldest = next;
            // A used chunk that the collector has not found yet would keep all later ones alive.
            chunk.next.set(chunk);
            chunk = next;
        }
        Object item = chunk.slots.get(chunk.indexOf(slot));
        return item == CLOSED ? null : (Runnable) item;
    }
}
