package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.24", title = "Wake only a sleeping loop")
class Step24WakeUpTest {
    private final Events events = new Events();

    @Test
    @DisplayName("a loop that is blocked is still woken, time and again")
    @Contract({"C1", "L4"})
    void wakesASleeper() {
        EventLoop loop = newLoop();
        Thread thread = threadOf(loop);

        for (int round = 0; round < 2; round++) {
            Cpu.assertIdle(thread);
            Await.result("a task to wake the loop (does run() sleep in waitForWork()?)", loop.submit(() -> {}));
        }
    }

    @Test
    @DisplayName("a loop that is awake is spared the wake-up call")
    @Contract("C1")
    @NotOnNetty("a selector to watch")
    void wakesOnlyASleeper() {
        WatchedSelector selector = new WatchedSelector();
        // Time passes only in a select with a short timeout, so the timer below always needs one.
        BooleanSupplier hasSlept = () -> selector.timeouts.stream().anyMatch(millis -> millis > 0 && millis < 10);
        NioEventLoop loop = Seams.loopOn(() -> hasSlept.getAsBoolean() ? MILLISECONDS.toNanos(5) : 0, selector);
        Runnable sendFromAnotherThread = () -> {
            Seams.onAnotherThread(() -> loop.execute(() -> {}));
            events.add("sent");
        };

        // Once after a select that had no need to block, and once after one that ran out of time.
        onLoop(loop, () -> loop.runAfterNextSelect(sendFromAnotherThread));
        events.awaitSize(1);
        onLoop(loop, () -> loop.schedule(sendFromAnotherThread, 5, MILLISECONDS));
        events.awaitSize(2);

        assertThat(selector.wakers)
                .as("the threads that called selector.wakeup(); other-1 sent its task while the loop was at work")
                .doesNotContain("other-1");
    }

    @Test
    @DisplayName("a task that arrives just as the loop decides to sleep is not slept through")
    @Contract({"C1", "L4"})
    @NotOnNetty("a clock to hook into")
    void noLostWakeUp() {
        // nanosToSleep() finds the queue empty and then reads the clock: the worst moment for a task to arrive.
        AtomicReference<Runnable> whileDeciding = new AtomicReference<>(() -> {});
        NioEventLoop loop = Seams.loopOn(() -> {
            if (StackWalker.getInstance()
                    .walk(calls -> calls.anyMatch(c -> c.getMethodName().equals("nanosToSleep")))) {
                whileDeciding.getAndSet(() -> {}).run();
            }
            return 0;
        });
        Runnable send = () -> loop.execute(() -> events.add("ran"));

        CountDownLatch busy = hold(loop);
        loop.execute(() -> {
            loop.schedule(() -> {}, 1, HOURS);
            // One more select uses up any wake-up from before, which could stand in for the lost one.
            loop.runAfterNextSelect(() -> whileDeciding.set(() -> Seams.onAnotherThread(send)));
        });
        busy.countDown();

        Await.until("""
                a task that was sent in this order:
                  loop:   nanosToSleep() finds the queue empty
                  sender: queues a task, and calls wakeUp()
                  loop:   selects""", () -> !events.isEmpty());
    }
}
