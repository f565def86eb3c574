package mininetty.group;

import static mininetty.todo.Todo.todo;

import java.util.List;
import mininetty.loop.EventExecutor;

/** Takes turns among 1, 2, 4, 8, ... executors, where the remainder needs no division. */
final class PowerOfTwoChooser implements EventExecutorChooser {
    // TODO 2.3: Choose how to take turns without a division.

    /**
     * Makes a chooser that behaves as if {@link #next} had already been called {@code turnsTaken} times.
     *
     * @param executors their number is a power of two; the list never changes
     * @param turnsTaken 0, or billions in a test
     */
    PowerOfTwoChooser(List<EventExecutor> executors, long turnsTaken) {
        throw todo("2.3");
    }

    /** Gives the same order as {@link RoundRobinChooser}, from any thread and after any number of calls. */
    @Override
    public EventExecutor next() {
        throw todo("2.3");
    }
}
