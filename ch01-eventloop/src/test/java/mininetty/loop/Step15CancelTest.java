package mininetty.loop;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.hold;
import static mininetty.loop.Loops.settle;
import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.15", title = "Cancel")
class Step15CancelTest {
    private final Events events = new Events();
    private final EventExecutor loop = newLoop();

    @Test
    @DisplayName("cancel() fails the promise, and tells its listeners and waiters")
    @Contract("F6")
    void cancelIsAFailure() {
        Promise<String> promise = loop.newPromise();
        promise.addListener(done -> events.add("listener"));
        FutureTask<?> waiter = startUntilDoneOrBlocked(promise::await);

        assertThat(promise.cancel(false)).as("cancel() on a pending promise").isTrue();

        assertThat(promise.isCancelled()).as("isCancelled()").isTrue();
        assertThat(promise.cause()).isInstanceOf(CancellationException.class);
        settle(loop);
        assertThat(events).as("the listeners of the cancelled promise").containsExactly("listener");
        Await.result("await() on the cancelled promise", waiter);
    }

    @Test
    @DisplayName("cancel() returns false once the promise is done or uncancellable")
    @Contract("F6")
    void cancelCanComeTooLate() {
        Promise<String> succeeded = loop.<String>newPromise().setSuccess("result");
        Promise<String> begun = loop.newPromise();
        begun.setUncancellable();
        Promise<String> cancelled = loop.newPromise();
        cancelled.cancel(false);

        assertThat(succeeded.cancel(false)).as("cancel() after success").isFalse();
        assertThat(begun.cancel(false)).as("cancel() when uncancellable").isFalse();
        assertThat(cancelled.cancel(false)).as("a second cancel()").isFalse();
        assertThat(succeeded.getNow()).isEqualTo("result");
        assertThat(begun.isDone()).as("isDone() of the uncancellable promise").isFalse();
    }

    @Test
    @DisplayName("a task or timer that is cancelled before it starts never runs")
    @Contract({"F6", "L7"})
    void cancelledWorkNeverRuns() {
        CountDownLatch release = hold(loop);
        Future<?> task = loop.submit(() -> events.add("task"));
        Future<?> timer = loop.schedule(() -> events.add("timer"), 0, SECONDS);

        assertThat(task.cancel(false)).as("cancel() of the task").isTrue();
        assertThat(timer.cancel(false)).as("cancel() of the timer").isTrue();
        release.countDown();
        settle(loop);

        assertThat(events).isEmpty();
        assertThat(timer.isCancelled()).as("isCancelled() of the timer").isTrue();
    }

    @Test
    @DisplayName("a one-shot timer that has started is neither cancelled nor interrupted")
    @Contract("F6")
    void runningTimerFinishes() {
        CountDownLatch release = new CountDownLatch(1);
        Callable<String> slow = () -> {
            events.add("started");
            Await.latch("the test to let the timer finish", release);
            return "finished";
        };
        Future<String> timer = loop.schedule(slow, 0, SECONDS);
        events.await("started");

        assertThat(timer.cancel(true)).as("cancel(true) while it runs").isFalse();
        release.countDown();

        assertThat(Await.result("the timer", timer)).isEqualTo("finished");
    }

    @Test
    @DisplayName("a periodic timer can cancel itself")
    @Contract({"L7", "L8"})
    void seriesCancelsItself() {
        CountDownLatch release = hold(loop);
        AtomicReference<Future<?>> self = new AtomicReference<>();
        self.set(loop.scheduleAtFixedRate(
                () -> events.add("cancel: " + self.get().cancel(false)), 0, 1, NANOSECONDS));
        release.countDown();

        events.awaitSize(1);
        settle(loop);

        assertThat(events).containsExactly("cancel: true");
    }

    @Test
    @DisplayName("a cancelled timer no longer refers to its task")
    @Contract("L7")
    void releasesItsTask() {
        Runnable task = () -> events.add("rang");
        WeakReference<Runnable> watch = new WeakReference<>(task);
        Future<?> timer = loop.schedule(task, 1, HOURS);
        task = null; // From here on, only the timer can keep it alive.
        hold(loop);

        timer.cancel(false);
        for (int i = 0; i < 5 && !watch.refersTo(null); i++) {
            System.gc();
        }

        assertThat(watch.refersTo(null))
                .as("whether the task is garbage, though its future is kept")
                .isTrue();
        assertThat(timer.isCancelled()).as("isCancelled()").isTrue();
    }

    @Test
    @DisplayName("a cancelled timer leaves the queue on the loop's next pass")
    @Contract("L7")
    @NotOnNetty("the loop's inner methods")
    void leavesTheQueue() {
        PuppetLoop puppet = PuppetLoop.started();
        Future<?> first = puppet.schedule(() -> {}, 10, NANOSECONDS);
        Future<?> second = puppet.schedule(() -> {}, 20, NANOSECONDS);
        puppet.tell(puppet::runTaskBatch);

        first.cancel(false);
        assertThat(puppet.ask(puppet::nanosUntilNextTimer))
                .withFailMessage("cancel() changed the timers from the test thread, but only the loop may touch them")
                .isEqualTo(10);
        puppet.tell(puppet::runTaskBatch);
        assertThat(puppet.ask(puppet::nanosUntilNextTimer))
                .as("nanosUntilNextTimer() with timers of 10 and 20 ns, after another thread cancelled the first")
                .isEqualTo(20);

        puppet.ask(() -> second.cancel(false));
        puppet.tell(puppet::runTaskBatch);
        assertThat(puppet.ask(puppet::nanosUntilNextTimer))
                .as("nanosUntilNextTimer() after the loop cancelled the last timer")
                .isEqualTo(Long.MAX_VALUE);
    }

    @Test
    @DisplayName("cancel() works even when the loop rejects tasks")
    @Contract("L7")
    @NotOnNetty("a loop that is driven by hand")
    void cancelsDuringShutdown() {
        PuppetLoop puppet = PuppetLoop.started();
        Future<?> timer = puppet.schedule(() -> {}, 1, HOURS);
        puppet.tell(puppet::runTaskBatch);
        puppet.shutdown();

        assertThatCode(() -> timer.cancel(false))
                .as("cancel() after shutdown()")
                .doesNotThrowAnyException();
        assertThat(timer.isCancelled()).as("isCancelled()").isTrue();
    }

    @Test
    @DisplayName("a timer that is cancelled on its way to the loop never enters the queue")
    @Contract("L7")
    @NotOnNetty("the loop's inner methods")
    void cancelOvertakesTheTimer() {
        PuppetLoop puppet = PuppetLoop.started();
        Future<?> timer = puppet.schedule(() -> {}, 10, NANOSECONDS);
        Runnable addsTheTimer = puppet.ask(puppet.tasks::poll);

        puppet.ask(() -> timer.cancel(false));
        puppet.tell(puppet::runTaskBatch);
        puppet.tell(addsTheTimer);

        assertThat(puppet.ask(puppet::nanosUntilNextTimer))
                .as("nanosUntilNextTimer() when the only timer, of 10 ns, was cancelled before it arrived")
                .isEqualTo(Long.MAX_VALUE);
    }

    @Test
    @DisplayName("a task that is cancelled as it starts either runs or is cancelled, never both")
    @Contract("F6")
    @NotOnNetty("switch points for races")
    void cancelRacesWithRun() {
        Race.check(race -> {
            AtomicBoolean ran = new AtomicBoolean();
            AtomicBoolean cancelled = new AtomicBoolean();
            PromiseTask<Boolean> contested = new PromiseTask<>(new DefaultEventExecutor(), () -> ran.getAndSet(true));
            race.thread("cancel", () -> cancelled.set(contested.cancel(false)));
            race.thread("run", contested::run);

            race.run();

            assertThat(cancelled.get())
                    .withFailMessage(
                            "cancel() returned %s, but the task %s.", cancelled, ran.get() ? "ran" : "did not run")
                    .isNotEqualTo(ran.get());
        });
    }
}
