package mininetty.group;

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
        // STEP 2.3: Pick the chooser that fits. [until then: return new RoundRobinChooser(executors, turnsTaken);]
        return Integer.bitCount(executors.size()) == 1
                ? new PowerOfTwoChooser(executors, turnsTaken)
                : new RoundRobinChooser(executors, turnsTaken);
    }
}
