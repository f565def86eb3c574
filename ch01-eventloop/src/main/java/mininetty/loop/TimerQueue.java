package mininetty.loop;

import static mininetty.todo.Todo.todo;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop's timers, ordered by {@link ScheduledTask#deadline}. Of two with the same deadline, the one that was added
 * first comes first. A deadline does not change while its timer is in the queue. Loop thread only.
 */
final class TimerQueue {
    // TODO 1.12: Choose how to keep the timers in order.

    /** Adds a timer that is not in the queue. It may have been there before, with another deadline. */
    void add(ScheduledTask<?> timer) {
        throw todo("1.12");
    }

    /** Returns the timer that is due first, without removing it, or null if there is none. */
    @Nullable
    ScheduledTask<?> peek() {
        throw todo("1.12");
    }

    /** Removes a timer from anywhere in the queue. Does nothing if it is not there. */
    void remove(ScheduledTask<?> timer) {
        throw todo("1.12");
    }

    /** Returns a copy of the contents, in no particular order. */
    List<ScheduledTask<?>> snapshot() {
        throw todo("1.12");
    }
}
