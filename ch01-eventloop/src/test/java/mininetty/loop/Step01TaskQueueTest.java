package mininetty.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.1", title = "Queue the tasks")
@NotOnNetty("TaskQueue")
class Step01TaskQueueTest {
    private final TaskQueue queue = new TaskQueue();
    private final Events events = new Events();

    @Test
    @DisplayName("a queue is empty until a task is offered, and again once that is polled")
    void holdsOneTask() {
        Runnable task = () -> {};
        assertThat(queue.isEmpty()).as("isEmpty() of a new queue").isTrue();
        assertThat(queue.poll()).as("poll() on a new queue").isNull();

        assertThat(queue.offer(task)).as("offer() on an open queue").isTrue();

        assertThat(queue.isEmpty()).as("isEmpty() after one offer").isFalse();
        assertThat(queue.poll()).as("poll() after one offer").isSameAs(task);
        assertThat(queue.isEmpty()).as("isEmpty() after the poll").isTrue();
    }

    @Test
    @DisplayName("tasks come out oldest first, also when offers and polls alternate")
    @Contract("L2")
    void keepsOrder() {
        offer("a", "b");
        queue.poll().run();
        offer("c", "d");
        drain(queue);
        offer("e");
        drain(queue);

        assertThat(events).as("the tasks, in the order polled").containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    @DisplayName("a closed queue refuses new tasks, and keeps those that it has accepted")
    @Contract("L10")
    void closeKeepsWhatWasAccepted() {
        offer("a", "b");
        queue.poll().run();
        offer("c");

        queue.close();
        queue.close();

        assertThat(queue.offer(() -> events.add("late")))
                .as("offer() after close()")
                .isFalse();
        drain(queue);
        assertThat(events).as("the tasks, in the order polled").containsExactly("a", "b", "c");
        assertThat(queue.offer(() -> {})).as("offer() on a closed, empty queue").isFalse();
    }

    @Test
    @DisplayName("no task is lost when two threads offer while the loop polls")
    @Contract("L2")
    void offersRaceWithPolls() {
        Race.check(race -> {
            TaskQueue queue = new TaskQueue();
            Events ran = new Events();
            race.thread("first caller", () -> queue.offer(() -> ran.add("first")));
            race.thread("second caller", () -> queue.offer(() -> ran.add("second")));
            race.thread("loop", () -> Optional.ofNullable(queue.poll()).ifPresent(Runnable::run));
            race.run();

            drain(queue);
            assertThat(ran).as("the tasks that came out").containsExactlyInAnyOrder("first", "second");
        });
    }

    @Test
    @DisplayName("a task that races with close() is refused, or can be polled straight after it")
    @Contract({"L10", "D6"})
    void offerRacesWithClose() {
        Race.check(race -> {
            TaskQueue queue = new TaskQueue();
            AtomicBoolean accepted = new AtomicBoolean();
            AtomicBoolean ran = new AtomicBoolean();
            race.thread("caller", () -> accepted.set(queue.offer(() -> ran.set(true))));
            race.thread("loop", () -> {
                queue.close();
                drain(queue);
            });
            race.run();

            assertThat(ran.get())
                    .withFailMessage("offer() returned %s, but the task %s", accepted, ran.get() ? "ran" : "never ran")
                    .isEqualTo(accepted.get());
        });
    }

    @Test
    @DisplayName("the queue has no limit on its size")
    @Contract("L2")
    void isUnbounded() {
        int[] ran = {0};
        for (int i = 0; i < 100_000; i++) {
            queue.offer(() -> ran[0]++);
        }

        drain(queue);

        assertThat(ran[0]).as("how many of 100000 offered tasks came out").isEqualTo(100_000);
    }

    private void offer(String... names) {
        for (String name : names) {
            assertThat(queue.offer(() -> events.add(name)))
                    .as("offer() on an open queue")
                    .isTrue();
        }
    }

    private static void drain(TaskQueue queue) {
        for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
            task.run();
        }
    }
}
