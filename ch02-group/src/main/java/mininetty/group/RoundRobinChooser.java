package mininetty.group;

import static mininetty.todo.Todo.todo;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import mininetty.loop.EventExecutor;

/** Takes turns among any number of executors. It knows nothing of how busy they are, and neither does Netty's. */
final class RoundRobinChooser implements EventExecutorChooser {
    private final List<EventExecutor> executors;
    private final AtomicLong turns;

    RoundRobinChooser(List<EventExecutor> executors, long turnsTaken) {
        this.executors = List.copyOf(executors);
        turns = new AtomicLong(turnsTaken);
    }

    /**
     * Returns the executor for the next channel: first to last, then around again.
     *
     * <p>Any thread may call this, and a busy server calls it more than 2^31 times.
     */
    @Override
    public EventExecutor next() {
        // TODO 2.2: Take turns, without a lock.
        throw todo("2.2");
    }
}
