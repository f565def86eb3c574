package mininetty.loop;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.13", title = "Set a timer")
class Step13TimersTest {
    private final Events events = new Events();
    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("a timer starts the loop, runs on it after its delay, and completes its future")
    @Contract({"L1", "L5"})
    void runsOnTheLoop() {
        EventExecutor loop = newLoop();
        long start = System.nanoTime();

        Future<Long> timer = loop.schedule(() -> loop.inEventLoop() ? System.nanoTime() - start : -1, 5, MILLISECONDS);

        assertThat(Await.result("a timer of 5 ms", timer))
                .as("the nanoseconds until it ran, or -1 on the wrong thread")
                .isGreaterThanOrEqualTo(MILLISECONDS.toNanos(5));
    }

    @Test
    @DisplayName("a timer runs once, at its deadline and not a nanosecond before")
    @Contract("L5")
    void waitsForItsDeadline() {
        EventExecutor loop = newLoop(clock);
        clock.advance(1, HOURS);
        ring(loop, "rang", 10, SECONDS);

        clock.advance(SECONDS.toNanos(10) - 1, NANOSECONDS);
        settle(loop);
        assertThat(events).as("one nanosecond before the deadline").isEmpty();

        clock.advance(1, NANOSECONDS);
        settle(loop);
        assertThat(events).as("at the deadline").containsExactly("rang");
    }

    @Test
    @DisplayName("timers run by deadline, and equal deadlines in the order of scheduling")
    @Contract("L5")
    void runByDeadline() {
        EventExecutor loop = newLoop(clock);
        onLoop(loop, () -> {
            ring(loop, "late", 3, SECONDS);
            List.of("a", "b", "c", "d", "e").forEach(name -> ring(loop, name, 2, SECONDS));
            return ring(loop, "early", 1, SECONDS);
        });

        clock.advance(3, SECONDS);
        settle(loop);

        assertThat(events).as("a to e share a deadline").containsExactly("early", "a", "b", "c", "d", "e", "late");
    }

    @Test
    @DisplayName("a negative delay means now, and overtakes no other timer")
    @Contract("L5")
    void negativeDelayIsZero() {
        EventExecutor loop = newLoop();

        onLoop(loop, () -> List.of(ring(loop, "zero", 0, SECONDS), ring(loop, "negative", -5, SECONDS)));

        events.awaitSize(2);
        assertThat(events).containsExactly("zero", "negative");
    }

    @Test
    @DisplayName("an earlier timer wakes a loop that sleeps toward a later one")
    @Contract({"L4", "L5"})
    void earlierTimerWakesTheLoop() {
        EventExecutor loop = newLoop();
        ring(loop, "in an hour", 1, HOURS);
        Cpu.assertIdle(onLoop(loop, Thread::currentThread));

        Await.done("a timer of 1 ms, set while the loop sleeps", ring(loop, "soon", 1, MILLISECONDS));

        assertThat(events).containsExactly("soon");
    }

    @Test
    @DisplayName("a delay of Long.MAX_VALUE neither fires nor holds up other timers")
    @Contract("L6")
    void distantTimerNeverFires() {
        EventExecutor loop = newLoop();
        settle(loop);
        for (TimeUnit unit : TimeUnit.values()) {
            ring(loop, "never, in " + unit, Long.MAX_VALUE, unit);
        }
        settle(loop);
        assertThat(events)
                .as("the timers of Long.MAX_VALUE that ran; now + delay overflows a long")
                .isEmpty();

        Await.done("a timer of 1 ms", ring(loop, "soon", 1, MILLISECONDS));

        assertThat(events).containsExactly("soon");
    }

    @Test
    @DisplayName("a timer from another thread reaches the timer queue through a task")
    @Contract("L5")
    @NotOnNetty("the loop's inner methods")
    void hopsToTheLoop() {
        PuppetLoop loop = PuppetLoop.started(clock);

        ring(loop, "rang", 10, NANOSECONDS);
        assertThat(loop.ask(loop::nanosUntilNextTimer))
                .withFailMessage("schedule() changed the timers from the test thread, but only the loop may touch them")
                .isEqualTo(Long.MAX_VALUE);

        loop.tell(loop::runTaskBatch);
        assertThat(loop.ask(loop::nanosUntilNextTimer))
                .as("nanosUntilNextTimer() for a timer of 10 ns, after the loop has run its tasks")
                .isEqualTo(10);
    }

    @Test
    @DisplayName("the loop may sleep until the first deadline, and never a negative time")
    @Contract("L4")
    @NotOnNetty("a clock to inject")
    void knowsHowLongToSleep() {
        PuppetLoop loop = PuppetLoop.started(clock);
        ring(loop, "second", 50, NANOSECONDS);
        ring(loop, "first", 30, NANOSECONDS);
        loop.tell(loop::runTaskBatch);

        clock.advance(10, NANOSECONDS);
        assertThat(loop.ask(loop::nanosUntilNextTimer))
                .as("nanosUntilNextTimer() at 10 ns, with deadlines at 30 and 50 ns")
                .isEqualTo(20);
        assertThat(loop.ask(loop::nanosToSleep))
                .as("nanosToSleep(), of step 1.4, at the same time")
                .isEqualTo(20);
        loop.shutdown();
        assertThat(loop.ask(loop::nanosToSleep))
                .as("nanosToSleep(), of step 1.4, while shutting down with a timer 20 ns away")
                .isEqualTo(20);

        clock.advance(25, NANOSECONDS);
        assertThat(loop.ask(loop::nanosUntilNextTimer))
                .as("nanosUntilNextTimer() at 35 ns, with deadlines at 30 and 50 ns")
                .isZero();
    }

    @Test
    @DisplayName("takeDueTimers() hands over every due timer, and runs none itself")
    @Contract("L5")
    @NotOnNetty("the loop's inner methods")
    void handsOverDueTimers() {
        PuppetLoop loop = PuppetLoop.started(clock);
        Future<?> now = ring(loop, "now", 0, SECONDS);
        Future<?> soon = ring(loop, "soon", 1, SECONDS);
        ring(loop, "later", 2, SECONDS);
        loop.tell(loop::runTaskBatch);
        clock.advance(1, SECONDS);

        List<Object> handedOver = new ArrayList<>();
        loop.tell(() -> loop.takeDueTimers(handedOver::add));

        assertThat(events).as("the timers that have run").isEmpty();
        assertThat(handedOver).as("the two timers that are due").containsExactly(now, soon);
    }

    private Future<?> ring(EventExecutor loop, String event, long delay, TimeUnit unit) {
        return loop.schedule(() -> events.add(event), delay, unit);
    }
}
