package mininetty.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import mininetty.kit.Contract;
import mininetty.kit.ManualClock;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class TimerQueueTest {
    @Test
    @DisplayName("after any adds and removals, the head is that of a stably sorted list")
    @Contract({"L5", "L7"})
    void agreesWithASortedList() {
        DefaultEventExecutor loop = new ManualClockLoop(new TrackedThreads("loop"), new ManualClock());
        TimerQueue queue = new TimerQueue();
        List<ScheduledTask<?>> model = new ArrayList<>();
        Random random = new Random(1);

        for (int move = 0; move < 2000 || !model.isEmpty(); move++) {
            if (move < 2000 && (model.isEmpty() || random.nextInt(5) < 3)) {
                ScheduledTask<?> timer =
                        new ScheduledTask<>(loop, () -> 0, random.nextInt(50), ScheduledTask.Repeat.NEVER, 0);
                queue.add(timer);
                model.add(timer);
                model.sort(Comparator.comparingLong(each -> each.deadline));
            } else {
                ScheduledTask<?> timer = model.remove(random.nextBoolean() ? 0 : random.nextInt(model.size()));
                queue.remove(timer);
                queue.remove(timer);
            }
            assertThat((Object) queue.peek()).as("after move %d", move).isSameAs(model.isEmpty() ? null : model.get(0));
        }
    }
}
