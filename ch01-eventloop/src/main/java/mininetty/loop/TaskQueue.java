package mininetty.loop;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue that any thread may add to and only the loop thread takes from.
 *
 * <p>Producers push onto a stack with one compare-and-set. The loop takes the whole stack at once and turns it over,
 * so it meets the producers once per batch and not once per task. Netty uses JCTools for this.
 */
final class TaskQueue {
    private static final Node CLOSED = new Node(null);

    // Two variables, kept far apart in an array. As fields they would share a cache line, which the producers' cores
    // and the loop's would then take from each other for every task.
    private static final int NEWEST = 32;
    private static final int OLDEST_TAKEN = 64;
    private final AtomicReferenceArray<@Nullable Node> ends = new AtomicReferenceArray<>(96);

    /** Adds a task, or returns false if the queue is closed. The two cannot overlap: no task is left in between. */
    boolean offer(Runnable task) {
        Node node = new Node(task);
        do {
            node.next = ends.get(NEWEST);
            if (node.next == CLOSED) {
                return false;
            }
        } while (!ends.compareAndSet(NEWEST, node.next, node));
        return true;
    }

    /** Removes the oldest task, or returns null if there is none. Loop thread only. */
    @Nullable
    Runnable poll() {
        Node node = ends.getPlain(OLDEST_TAKEN);
        if (node == null && !isEmpty()) {
            node = reverse(ends.getAndSet(NEWEST, null));
        }
        if (node == null) {
            return null;
        }
        ends.setPlain(OLDEST_TAKEN, node.next);
        return node.task;
    }

    /** Tells whether {@link #poll} would return null. Loop thread only. */
    boolean isEmpty() {
        if (ends.getPlain(OLDEST_TAKEN) != null) {
            return false;
        }
        Node top = ends.get(NEWEST);
        return top == null || top == CLOSED;
    }

    /** Refuses all later offers. The tasks that it has accepted can still be polled. Loop thread only. */
    void close() {
        if (isClosed()) {
            return;
        }
        Node rest = reverse(ends.getAndSet(NEWEST, CLOSED));
        Node last = ends.getPlain(OLDEST_TAKEN);
        if (last == null) {
            ends.setPlain(OLDEST_TAKEN, rest);
            return;
        }
        while (last.next != null) {
            last = last.next;
        }
        last.next = rest;
    }

    boolean isClosed() {
        return ends.get(NEWEST) == CLOSED;
    }

    private static @Nullable Node reverse(@Nullable Node node) {
        Node reversed = null;
        while (node != null) {
            Node next = node.next;
            node.next = reversed;
            reversed = node;
            node = next;
        }
        return reversed;
    }

    private static final class Node {
        final @Nullable Runnable task;

        @Nullable
        Node next;

        Node(@Nullable Runnable task) {
            this.task = task;
        }
    }
}
