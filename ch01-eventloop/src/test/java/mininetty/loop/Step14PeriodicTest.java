package mininetty.loop;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CancellationException;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.14", title = "Repeat a timer")
class Step14PeriodicTest {
    private final Events events = new Events();
    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("a periodic timer runs again and again, and its future stays open")
    @Contract("L8")
    void repeats() {
        EventExecutor loop = newLoop();

        Future<?> rate = loop.scheduleAtFixedRate(() -> events.add("rate"), 0, 1, MILLISECONDS);
        Future<?> delay = loop.scheduleWithFixedDelay(() -> events.add("delay"), 0, 1, MILLISECONDS);

        Await.until("three runs of each timer", () -> events.count("rate") >= 3 && events.count("delay") >= 3);
        assertThat(List.of(rate, delay))
                .as("a series is never done, and can be cancelled")
                .allMatch(Future::isCancellable);
    }

    @Test
    @DisplayName("a fixed rate counts from the last deadline, however long the run took")
    @Contract("L8")
    void fixedRateDoesNotDrift() {
        EventExecutor loop = newLoop(clock);

        ScheduledFuture<?> timer = loop.scheduleAtFixedRate(() -> clock.advance(3, SECONDS), 0, 10, SECONDS);
        settle(loop);

        assertThat(onLoop(loop, () -> timer.getDelay(SECONDS)))
                .as("the seconds to the next run: the period is 10, and the first run took 3")
                .isEqualTo(7);
    }

    @Test
    @DisplayName("a fixed delay counts from the end of the run")
    @Contract("L8")
    void fixedDelayKeepsItsDistance() {
        EventExecutor loop = newLoop(clock);

        ScheduledFuture<?> timer = loop.scheduleWithFixedDelay(() -> clock.advance(3, SECONDS), 0, 10, SECONDS);
        settle(loop);

        assertThat(onLoop(loop, () -> timer.getDelay(SECONDS)))
                .as("the seconds to the next run: the delay is 10, and the first run took 3")
                .isEqualTo(10);
    }

    @Test
    @DisplayName("after a stall a fixed rate catches up, and a fixed delay does not")
    @Contract("L8")
    void onlyAFixedRateCatchesUp() {
        EventExecutor loop = newLoop(clock);
        Future<?> rate = loop.scheduleAtFixedRate(() -> events.add("rate"), 10, 10, SECONDS);
        Future<?> delay = loop.scheduleWithFixedDelay(() -> events.add("delay"), 10, 10, SECONDS);

        clock.advance(35, SECONDS);
        settle(loop);
        settle(loop);

        assertThat(events.count("rate"))
                .as("runs in 35 s at a fixed rate of 10 s")
                .isEqualTo(3);
        assertThat(events.count("delay"))
                .as("runs after one jump of 35 s, with a fixed delay of 10 s")
                .isEqualTo(1);
        assertThat(List.of(rate, delay)).noneMatch(Future::isDone);
    }

    @Test
    @DisplayName("a run that throws ends the series and fails its future")
    @Contract("L8")
    void throwingEndsTheSeries() {
        EventExecutor loop = newLoop();
        Error boom = new NoClassDefFoundError("a jar is missing");
        Runnable failsTheThirdTime = () -> {
            events.add("run");
            if (events.size() >= 3) {
                throw boom;
            }
        };

        Future<?> timer = loop.scheduleAtFixedRate(failsTheThirdTime, 0, 1, NANOSECONDS);

        events.awaitSize(3);
        settle(loop);
        assertThat(events.size()).as("the runs, of which the third threw").isEqualTo(3);
        assertThat(timer.cause()).as("the cause() of the series").isSameAs(boom);
    }

    @Test
    @DisplayName("a period of Long.MAX_VALUE means that there is no second run")
    @Contract({"L6", "L8"})
    void hugePeriodRunsOnce() {
        EventExecutor loop = newLoop(clock);
        clock.advance(1, SECONDS);

        Future<?> timer = loop.scheduleWithFixedDelay(() -> events.add("run"), 0, Long.MAX_VALUE, DAYS);
        settle(loop);

        assertThat(events).as("the next deadline can overflow like the first").containsExactly("run");
        assertThat(timer.isDone()).as("isDone()").isFalse();
    }

    @Test
    @DisplayName("a series that ends while its next run is in the task queue does not run")
    @Contract("L7")
    @NotOnNetty("ScheduledTask")
    void skipsAnEndedSeries() {
        ScheduledTask<Boolean> timer = new ScheduledTask<>(
                PuppetLoop.started(clock), () -> events.add("run"), 0, ScheduledTask.Repeat.AT_FIXED_RATE, 1);
        timer.tryFailure(new CancellationException()); // What cancel() will do, in step 1.15.

        timer.run();

        assertThat(events).as("the runs of the cancelled series").isEmpty();
    }
}
