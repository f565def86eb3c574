package mininetty.group;

import static mininetty.todo.Todo.todo;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.loop.EventExecutor;

/** Takes turns among 1, 2, 4, 8, ... executors, where the remainder needs no division. */
final class PowerOfTwoChooser implements EventExecutorChooser {
    private final List<EventExecutor> executors;
    private final AtomicInteger turns;

    PowerOfTwoChooser(List<EventExecutor> executors, long turnsTaken) {
        this.executors = List.copyOf(executors);
        turns = new AtomicInteger((int) turnsTaken);
    }

    /** Gives the same order as {@link RoundRobinChooser}, although {@code turns} is an int and goes negative. */
    @Override
    public EventExecutor next() {
        // TODO 2.3: Take turns with a bit mask.
        throw todo("2.3");
    }
}
