package mininetty.kit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** What one test has logged lately, and the exceptions that it expects to see there. */
final class CapturedLogs {
    private static final int KEPT = 1000;

    private final Deque<Logs.Entry> entries = new ArrayDeque<>();
    private final List<Predicate<Throwable>> expected = new CopyOnWriteArrayList<>();

    void expect(Predicate<Throwable> matcher) {
        expected.add(matcher);
    }

    /** Allocates nothing, so it still works when the heap is full. */
    boolean expectsAny() {
        return !expected.isEmpty();
    }

    boolean expects(Throwable thrown) {
        return expected.stream().anyMatch(matcher -> Logs.isOrWraps(thrown, matcher));
    }

    synchronized void add(Logs.Entry entry) {
        if (entries.size() == KEPT) {
            entries.removeFirst();
        }
        entries.addLast(entry);
    }

    synchronized List<Logs.Entry> entries() {
        return List.copyOf(entries);
    }
}
