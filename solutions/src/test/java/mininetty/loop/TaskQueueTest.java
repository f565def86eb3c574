package mininetty.loop;

import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class TaskQueueTest {
    private final TaskQueue queue = new TaskQueue();
    private final Events events = new Events();

    @Test
    @DisplayName("tasks come out oldest first, also when offers and polls alternate")
    @Contract("L2")
    void keepsOrder() {
        offer("a", "b");
        queue.poll().run();
        offer("c", "d");

        drain();

        assertThat(events).containsExactly("a", "b", "c", "d");
    }

    @Test
    @DisplayName("closing keeps the accepted tasks in order, and refuses later ones")
    @Contract("L10")
    void closeKeepsWhatWasAccepted() {
        offer("a", "b", "c");
        queue.poll().run();
        offer("d", "e");

        queue.close();
        queue.close();

        assertThat(queue.offer(() -> events.add("late"))).isFalse();
        drain();
        assertThat(events).containsExactly("a", "b", "c", "d", "e");
        assertThat(queue.offer(() -> events.add("later"))).as("after the drain").isFalse();
    }

    private void offer(String... names) {
        for (String name : names) {
            assertThat(queue.offer(() -> events.add(name))).isTrue();
        }
    }

    private void drain() {
        while (!queue.isEmpty()) {
            queue.poll().run();
        }
        assertThat(queue.poll()).isNull();
    }
}
