package mininetty.group;

import static mininetty.todo.Todo.todoLater;

import java.util.List;
import mininetty.loop.EventExecutor;

/** Picks the executor that gets the next piece of work. */
interface EventExecutorChooser {
    /** Returns the executor whose turn it is. Any thread may call this. */
    EventExecutor next();

    /**
     * Returns a {@link PowerOfTwoChooser} if the number of executors allows it, or else a {@link RoundRobinChooser}.
     *
     * @param turnsTaken 0, unless a test wants to start where a server would be after billions of connections
     */
    static EventExecutorChooser of(List<EventExecutor> executors, long turnsTaken) {
        // TODO 2.3: Pick the chooser that fits.
        todoLater("2.3");
        return new RoundRobinChooser(executors, turnsTaken);
    }
}
