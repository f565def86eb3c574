package mininetty.loop;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.16", title = "End the thread")
@NotOnNetty("a loop that is driven by hand")
class Step16EndTest {
    private final Events events = new Events();
    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("when the loop returns, it rejects tasks and its termination future succeeds")
    @Contract("L10")
    void reportsItsEnd() {
        PuppetLoop loop = PuppetLoop.started(clock);

        loop.leaveLoop();

        assertThat(loop.isShutdown()).as("isShutdown()").isTrue();
        assertThat(loop.terminationFuture().isSuccess())
                .as("isSuccess() of the termination future")
                .isTrue();
    }

    @Test
    @DisplayName("cancelTimers() cancels and removes every timer, even one that is cancelled already")
    @Contract("L9")
    void cancelsTheTimers() {
        PuppetLoop loop = PuppetLoop.started(clock);
        List<Future<?>> timers = List.of(timerOn(loop), timerOn(loop), timerOn(loop));
        loop.tell(loop::runTaskBatch);
        timers.get(1).cancel(false);

        loop.tell(loop::cancelTimers);

        assertThat(timers).as("the timers, which must all be cancelled").allMatch(Future::isCancelled);
        assertThat(loop.ask(loop::nanosUntilNextTimer))
                .as("nanosUntilNextTimer(); is the timer that another thread had cancelled still in the queue?")
                .isEqualTo(Long.MAX_VALUE);
    }

    @Test
    @DisplayName("cancelTimers() leaves a timer that a listener adds meanwhile")
    @Contract("L9")
    void cancelsOnlyTheTimersOfNow() {
        PuppetLoop loop = PuppetLoop.started(clock);
        AtomicReference<Future<?>> retry = new AtomicReference<>();
        timerOn(loop).addListener(cancelled -> retry.set(timerOn(loop)));
        loop.tell(loop::runTaskBatch);

        loop.tell(loop::cancelTimers);

        assertThat(retry.get().isCancelled())
                .as("isCancelled() of the new timer; a listener that always retries would keep the call from ending")
                .isFalse();
    }

    @Test
    @DisplayName("after the loop the queue closes, its tasks run and their timers are cancelled")
    @Contract({"L9", "L10"})
    void finishesWhatItAccepted() {
        PuppetLoop loop = PuppetLoop.started(clock);
        // A caller who got past the isShutdown() check a moment ago reaches the queue only now.
        loop.execute(() -> events.add(loop.tasks.offer(() -> {}) ? "queue still open" : "queue closed"));
        IntStream.range(0, 200).forEach(i -> loop.execute(() -> events.add("task")));
        Future<?> timer = loop.schedule(() -> events.add("rang"), 1, HOURS);

        loop.leaveLoop();

        assertThat(events.count("task"))
                .as("how many of 200 accepted tasks ran")
                .isEqualTo(200);
        assertThat(events.get(0)).as("the queue while the last tasks run").isEqualTo("queue closed");
        assertThat(timer.isCancelled())
                .as("isCancelled() of a timer that arrived with the last tasks")
                .isTrue();
    }

    @Test
    @DisplayName("cleanup() comes after the last task, and before the termination future completes")
    @Contract("L10")
    void cleansUpLast() {
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.onCleanup = () -> events.add("cleanup");
        loop.execute(() -> events.add("task, with isShutdown() " + loop.isShutdown()));
        loop.terminationFuture().addListener(done -> events.add("terminated"));

        loop.leaveLoop();

        assertThat(events).containsExactly("task, with isShutdown() true", "cleanup", "terminated");
    }

    @Test
    @DisplayName("a loop that throws ends in the same way, and its termination future fails with the cause")
    @Contract({"L10", "D5"})
    void reportsItsFailure() {
        Error boom = Logs.expect(new InternalError("boom"));
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.onCleanup = () -> events.add("cleanup");
        loop.execute(() -> events.add("accepted task"));

        loop.throwFromLoop(boom);

        assertThat(events).as("what ran after run() had thrown an Error").containsExactly("accepted task", "cleanup");
        assertThat(loop.isShutdown()).as("isShutdown()").isTrue();
        assertThat(loop.terminationFuture().cause())
                .as("the cause() of the termination future")
                .isSameAs(boom);
    }

    @Test
    @DisplayName("an exception from cleanup() fails the termination future too")
    @Contract("L10")
    void reportsAFailedCleanup() {
        RuntimeException boom = Logs.expect(new IllegalStateException("boom"));
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.onCleanup = () -> {
            throw boom;
        };

        loop.leaveLoop();

        assertThat(loop.terminationFuture().cause())
                .as("the cause() of the termination future")
                .isSameAs(boom);
    }

    private static Future<?> timerOn(EventExecutor loop) {
        return loop.schedule(() -> {}, 1, HOURS);
    }
}
