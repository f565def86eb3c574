package mininetty.example;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.loop.EventExecutor;
import mininetty.loop.Future;
import mininetty.loop.Promise;

/**
 * Limits how many broadcasts are on their way between loops. Each queues a task per listener, so a thousand clients
 * who spoke at once would queue a million, long before any one listener looked behind. Any thread may use it.
 */
final class ChatTurns {
    private static final int AT_ONCE = 8;

    private final Set<EventExecutor> loops = ConcurrentHashMap.newKeySet();
    private final Queue<Promise<Void>> waiting = new ArrayDeque<>();
    private int taken;

    /** Notes a loop that broadcasts go to. */
    void addLoop(EventExecutor loop) {
        loops.add(loop);
    }

    /** Returns a future that succeeds, on {@code loop}, when the caller may broadcast. It then owes an {@link #end}. */
    synchronized Future<Void> ask(EventExecutor loop) {
        Promise<Void> turn = loop.newPromise();
        if (taken < AT_ONCE) {
            taken++;
            turn.setSuccess(null);
        } else {
            waiting.add(turn);
        }
        return turn;
    }

    /** Passes the turn on, once every loop has run the tasks that it has now. */
    void end() {
        List<EventExecutor> all = List.copyOf(loops);
        AtomicInteger behind = new AtomicInteger(all.size());
        for (EventExecutor loop : all) {
            // A listener is a task that even a loop that has shut down does not reject.
            loop.newSucceededFuture(null).addListener(reached -> {
                if (behind.decrementAndGet() == 0) {
                    passOn();
                }
            });
        }
    }

    private void passOn() {
        Promise<Void> next;
        synchronized (this) {
            next = waiting.poll();
            if (next == null) {
                taken--;
                return;
            }
        }
        next.setSuccess(null);
    }
}
