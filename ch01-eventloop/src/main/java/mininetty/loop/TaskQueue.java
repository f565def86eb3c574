package mininetty.loop;

import static mininetty.todo.Todo.todo;

import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue that any thread may add to and only the loop thread takes from.
 *
 * <p>Netty uses a lock-free queue from JCTools.
 */
final class TaskQueue {
    // TODO 1.1: Choose how to hold the tasks, and how to make that safe for many threads.

    /** Adds a task and returns true, or returns false if the queue is closed. Any thread may call this. */
    boolean offer(Runnable task) {
        throw todo("1.1");
    }

    /**
     * Refuses all later offers. Once this has returned, every task that was or will be accepted can be polled, even if
     * its offer raced with this call. Closing again changes nothing. Loop thread only.
     */
    void close() {
        throw todo("1.1");
    }

    /** Removes the oldest task, or returns null if there is none. Loop thread only. */
    @Nullable
    Runnable poll() {
        throw todo("1.1");
    }

    /** Tells whether {@link #poll} would return null. Loop thread only. */
    boolean isEmpty() {
        throw todo("1.1");
    }
}
