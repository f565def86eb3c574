package mininetty.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The listeners of one promise that have not been called yet. Any thread may call any method. */
final class ListenerList {
    /** Null while there is none. It is changed under the lock, and {@link #isEmpty} reads it without. */
    private volatile @Nullable List<GenericFutureListener<?>> waiting;

    private boolean notifying;

    /** Puts a listener at the end of the list. */
    synchronized void add(GenericFutureListener<?> listener) {
        List<GenericFutureListener<?>> list = waiting;
        if (list == null) {
            list = new ArrayList<>(1);
            waiting = list;
        }
        list.add(listener);
    }

    /** Takes the first occurrence of a listener out, unless its notification has begun. */
    synchronized void remove(GenericFutureListener<?> listener) {
        List<GenericFutureListener<?>> list = waiting;
        if (list != null && list.remove(listener) && list.isEmpty()) {
            waiting = null;
        }
    }

    boolean isEmpty() {
        return waiting == null;
    }

    /**
     * Calls each listener once with {@code future}, in the order added, and logs what they throw. If a call is already
     * under way, up the stack or on another thread, that call takes the new listeners too, which keeps the order.
     */
    void callAll(Future<?> future) {
        // Listeners are other people's code, so they run without the lock.
        for (List<GenericFutureListener<?>> batch = firstBatch(); batch != null; batch = nextBatch()) {
            for (GenericFutureListener<?> listener : batch) {
                call(listener, future);
            }
        }
    }

    private synchronized @Nullable List<GenericFutureListener<?>> firstBatch() {
        return notifying ? null : nextBatch();
    }

    private synchronized @Nullable List<GenericFutureListener<?>> nextBatch() {
        List<GenericFutureListener<?>> batch = waiting;
        notifying = batch != null;
        if (notifying) {
            waiting = null;
        }
        return batch;
    }

    @SuppressWarnings("unchecked") // The signature of addListener is as near as Java gets to "a listener for my type".
    private static void call(GenericFutureListener<?> listener, Future<?> future) {
        try {
            ((GenericFutureListener<Future<?>>) listener).operationComplete(future);
        } catch (Throwable t) {
            Log.warn(DefaultPromise.class, "A listener threw an exception", t);
        }
    }
}
