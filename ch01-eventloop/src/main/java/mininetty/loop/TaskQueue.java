package mininetty.loop;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue that any thread may add to and only the loop thread takes from.
 *
 * <p>Producers push onto a stack with one compare-and-set. The loop takes the whole stack at once and turns it over,
 * so it meets the producers once per batch and not once per task. Netty uses JCTools for this.
 */
final class TaskQueue {
    private static final Node CLOSED = new Node(null);

    private final AtomicReference<@Nullable Node> newest = new AtomicReference<>();
    private @Nullable Node oldestTaken;

    /** Adds a task, or returns false if the queue is closed. The two cannot overlap: no task is left in between. */
    boolean offer(Runnable task) {
        Node node = new Node(task);
        do {
            node.next = newest.get();
            if (node.next == CLOSED) {
                return false;
            }
        } while (!newest.compareAndSet(node.next, node));
        return true;
    }

    /** Removes the oldest task, or returns null if there is none. Loop thread only. */
    @Nullable
    Runnable poll() {
        if (oldestTaken == null && !isEmpty()) {
            oldestTaken = reverse(newest.getAndSet(null));
        }
        Node node = oldestTaken;
        if (node == null) {
            return null;
        }
        oldestTaken = node.next;
        return node.task;
    }

    /** Tells whether {@link #poll} would return null. Loop thread only. */
    boolean isEmpty() {
        Node top = newest.get();
        return oldestTaken == null && (top == null || top == CLOSED);
    }

    /** Refuses all later offers. The tasks that it has accepted can still be polled. Loop thread only. */
    void close() {
        if (isClosed()) {
            return;
        }
        Node rest = reverse(newest.getAndSet(CLOSED));
        Node last = oldestTaken;
        if (last == null) {
            oldestTaken = rest;
            return;
        }
        while (last.next != null) {
            last = last.next;
        }
        last.next = rest;
    }

    boolean isClosed() {
        return newest.get() == CLOSED;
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
