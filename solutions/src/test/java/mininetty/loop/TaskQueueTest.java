package mininetty.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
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

    @Test
    @DisplayName(
            "with producers racing each other, the polls and the close, each accepted task comes out once, in order")
    @Contract({"L2", "L10"})
    void keepsEachProducersOrder() {
        int[] offered = new int[4];
        int[] ran = new int[offered.length];
        TrackedThreads producers = new TrackedThreads("producer");
        for (int i = 0; i < offered.length; i++) {
            int producer = i;
            producers.start(() -> {
                while (offered[producer] < 200_000 && queue.offer(inTurn(ran, producer, offered[producer]))) {
                    offered[producer]++;
                }
                return offered[producer];
            });
        }

        while (IntStream.of(ran).sum() < 200_000) {
            Runnable task = queue.poll();
            if (task == null) {
                Thread.onSpinWait();
            } else {
                task.run();
            }
        }
        queue.close();
        drain();
        producers.awaitEnded();

        assertThat(ran).isEqualTo(offered);
    }

    private static Runnable inTurn(int[] ran, int producer, int number) {
        return () -> {
            if (ran[producer]++ != number) {
                throw new AssertionError("Task " + number + " of producer " + producer + " came out of turn");
            }
        };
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
