package mininetty.kit;

import static java.util.stream.Collectors.joining;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;

/** A list of what happened, which any thread may add to. A failure shows its last entries with their threads. */
public final class Events extends AbstractList<String> implements RandomAccess {
    private static final int SHOWN = 8;

    public record Event(String name, Thread thread) {}

    private final List<Event> seen = new ArrayList<>();

    public Events() {
        RunningTest.ofCaller().ifPresent(test -> test.recorders.add(this));
    }

    @Override
    public boolean add(String name) {
        TestThreads.parkIfAbandoned();
        TestObserver.current().saw(name);
        synchronized (this) {
            return seen.add(new Event(name, Thread.currentThread()));
        }
    }

    @Override
    public synchronized String get(int index) {
        return seen.get(index).name();
    }

    @Override
    public synchronized int size() {
        return seen.size();
    }

    @Override
    public synchronized void clear() {
        seen.clear();
    }

    /** Walks over the events so far. */
    @Override
    public Iterator<String> iterator() {
        return withThreads().stream().map(Event::name).iterator();
    }

    public synchronized List<Event> withThreads() {
        return List.copyOf(seen);
    }

    public int count(String name) {
        return Collections.frequency(this, name);
    }

    public void await(String name) {
        Await.until("the event " + name, () -> count(name) > 0);
    }

    public void awaitSize(int size) {
        Await.until(size + " events", () -> size() >= size);
    }

    /** Waits for the event, and returns the thread on which it first happened. */
    public Thread threadOf(String name) {
        await(name);
        return withThreads().stream()
                .filter(event -> event.name().equals(name))
                .findFirst()
                .orElseThrow()
                .thread();
    }

    /** Waits for the event, and checks the thread of each of its occurrences. */
    public void assertRanOn(String name, Thread expected) {
        await(name);
        withThreads().stream().filter(event -> event.name().equals(name)).forEach(event -> check(event, expected));
    }

    public void assertAllRanOn(Thread expected) {
        if (isEmpty()) {
            throw new AssertionError("Expected events on \"" + expected.getName() + "\", but there were none");
        }
        withThreads().forEach(event -> check(event, expected));
    }

    private static void check(Event event, Thread expected) {
        if (!event.thread().equals(expected)) {
            throw new AssertionError("%s ran on \"%s\", expected \"%s\""
                    .formatted(event.name(), event.thread().getName(), expected.getName()));
        }
    }

    synchronized void attachTo(Throwable failure) {
        if (!seen.isEmpty()) {
            int first = Math.max(0, seen.size() - SHOWN);
            String heading = first == 0 ? "Events seen:" : "The last of " + seen.size() + " events seen:";
            failure.addSuppressed(new Note(seen.subList(first, seen.size()).stream()
                    .map(event -> "\n  " + event.name() + "  [" + event.thread().getName() + "]")
                    .collect(joining("", heading, ""))));
        }
    }
}
