package mininetty.loop;

import static mininetty.todo.Todo.todo;

/** The listeners of one promise that have not been called yet. Any thread may call any method. */
final class ListenerList {
    // TODO 1.8: Choose how to hold the listeners, and how to know that they are being called.

    /** Puts a listener at the end of the list. A listener that is added twice is called twice. */
    void add(GenericFutureListener<?> listener) {
        throw todo("1.8");
    }

    /**
     * Takes out the first occurrence of a listener, if there is one. During {@link #callAll} this may come too late.
     */
    void remove(GenericFutureListener<?> listener) {
        throw todo("1.8");
    }

    /** Tells whether no listener is waiting. Those that a running {@link #callAll} is sure to call need not count. */
    boolean isEmpty() {
        throw todo("1.8");
    }

    /**
     * Calls each listener with {@code future} and forgets it: one at a time, in the order added, until none is left.
     * Whatever a listener throws goes to {@link Log#warn}, and the next one runs.
     *
     * <p>If a call of this method is in progress, further up the stack or on another thread, this one returns at once,
     * and that one calls the new listeners too. A slow listener blocks no other thread's use of the list.
     */
    void callAll(Future<?> future) {
        throw todo("1.8");
    }
}
