package mininetty.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mininetty.kit.Contract;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.12", title = "Order the timers")
@NotOnNetty("TimerQueue")
class Step12TimerQueueTest {
    private final DefaultEventExecutor loop = new ManualClockLoop(new TrackedThreads("loop"), new ManualClock());
    private final TimerQueue queue = new TimerQueue();
    private final Map<ScheduledTask<?>, String> names = new HashMap<>();

    @Test
    @DisplayName("peek() shows the timer with the earliest deadline, and leaves it there")
    @Contract("L5")
    void ordersByDeadline() {
        assertThat(first()).as("peek() on a new queue").isEqualTo("null");
        add("never", Long.MAX_VALUE);
        add("late", 1L << 40);
        add("early", 10);
        add("middle", 20);

        assertThat(first())
                .as("peek(), with deadlines of 10, 20, 2^40 and Long.MAX_VALUE")
                .isEqualTo("early");
        assertThat(drain()).as("the timers, first to last").containsExactly("early", "middle", "late", "never");
    }

    @Test
    @DisplayName("timers with equal deadlines keep the order in which they were added")
    @Contract("L5")
    void breaksTies() {
        List.of("a", "b", "c", "d", "e").forEach(name -> add(name, 10));

        assertThat(drain()).as("five timers with one deadline").containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    @DisplayName("remove() takes out just that timer, and ignores one that is not there")
    @Contract("L7")
    void removesFromTheMiddle() {
        add("a", 10);
        ScheduledTask<?> removed = add("b", 10);
        add("c", 10);

        queue.remove(removed);
        queue.remove(removed);
        assertThat(queue.snapshot().stream().map(names::get))
                .as("the timers left after b was removed twice")
                .containsExactlyInAnyOrder("a", "c");

        queue.remove(timer("never added", 10));

        assertThat(drain())
                .as("the timers left after remove() of one that was never added, with the same deadline")
                .containsExactly("a", "c");
    }

    @Test
    @DisplayName("a timer that is added again goes behind those that have its new deadline")
    @Contract({"L5", "L8"})
    void addsATimerAgain() {
        ScheduledTask<?> periodic = add("added again", 10);
        add("waiting", 20);

        queue.remove(periodic);
        periodic.deadline = 20;
        queue.add(periodic);

        assertThat(drain()).as("two timers with one deadline").containsExactly("waiting", "added again");
    }

    @Test
    @DisplayName("a snapshot has every timer, and does not change with the queue")
    void snapshotIsACopy() {
        add("a", 20);
        add("b", 10);

        List<ScheduledTask<?>> snapshot = queue.snapshot();
        drain();

        assertThat(snapshot.stream().map(names::get))
                .as("a snapshot that was taken before the queue was emptied")
                .containsExactlyInAnyOrder("a", "b");
    }

    @Test
    @DisplayName("after any additions and removals, the first timer is that of a sorted list")
    @Contract({"L5", "L7"})
    void agreesWithASortedList() {
        List<ScheduledTask<?>> sorted = new ArrayList<>();
        Random random = new Random(1);

        for (int call = 0; call < 2000 || !sorted.isEmpty(); call++) {
            if (call < 2000 && (sorted.isEmpty() || random.nextInt(5) < 3)) {
                int deadline = random.nextInt(50);
                sorted.add(add("deadline " + deadline + ", added by call " + call, deadline));
                sorted.sort(Comparator.comparingLong(timer -> timer.deadline));
            } else {
                queue.remove(sorted.remove(random.nextBoolean() ? 0 : random.nextInt(sorted.size())));
            }
            assertThat(first())
                    .as("peek() after call %d", call)
                    .isEqualTo(sorted.isEmpty() ? "null" : names.get(sorted.get(0)));
        }
    }

    private ScheduledTask<?> timer(String name, long deadline) {
        ScheduledTask<?> timer = new ScheduledTask<>(loop, () -> name, 0, ScheduledTask.Repeat.NEVER, 0);
        timer.deadline = deadline;
        names.put(timer, name);
        return timer;
    }

    private ScheduledTask<?> add(String name, long deadline) {
        ScheduledTask<?> timer = timer(name, deadline);
        queue.add(timer);
        return timer;
    }

    private String first() {
        return names.getOrDefault(queue.peek(), "null");
    }

    /** Removes the timers from first to last, and returns their names. */
    private List<String> drain() {
        List<String> order = new ArrayList<>();
        while (queue.peek() != null && order.size() <= names.size()) {
            order.add(first());
            queue.remove(queue.peek());
        }
        return order;
    }
}
