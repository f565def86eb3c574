package mininetty.loop;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.hold;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.settle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.17", title = "Shut down gracefully")
class Step17ShutdownTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final Events events = new Events();
    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("a shutdown request is stored, and then the loop is woken")
    @Contract({"L4", "L9"})
    @NotOnNetty("the loop's inner methods")
    void requestWakesTheLoop() {
        PuppetLoop loop = PuppetLoop.started(clock);
        assertThat(loop.ask(loop::confirmShutdown))
                .as("confirmShutdown() before any request")
                .isFalse();
        assertThat(loop.hooks).as("the hooks called before any request").isEmpty();

        loop.shutdownGracefully();

        assertThat(loop.isShuttingDown()).as("isShuttingDown()").isTrue();
        assertThat(loop.hooks)
                .as("the calls of wakeUp(), without which a sleeping loop never learns of the request")
                .contains("wakeUp");
    }

    @Test
    @DisplayName("a loop that never had a task starts its thread in order to end")
    @Contract({"L1", "L9"})
    void unusedLoopTerminates() {
        EventExecutor loop = newLoop(threads);

        Future<?> terminated = loop.shutdownGracefully(0, 1, HOURS);

        assertThat(threads.all())
                .as("only the loop's thread completes the termination future")
                .hasSize(1);
        Await.result("the termination future", terminated);
    }

    @Test
    @DisplayName("a sleeping loop ends after the quiet period, and then rejects tasks")
    @Contract({"L4", "L9", "L10"})
    void idleLoopTerminates() {
        EventExecutor loop = newLoop(threads);
        Cpu.assertIdle(onLoop(loop, Thread::currentThread));

        Await.result("the termination future", loop.shutdownGracefully(1, HOURS.toMillis(1), MILLISECONDS));

        threads.awaitEnded();
        assertThat(loop.isTerminated()).as("isTerminated()").isTrue();
        assertThatThrownBy(() -> loop.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    @DisplayName("during the quiet period timers are cancelled, but tasks still run")
    @Contract("L9")
    void quietPeriodAcceptsTasks() {
        EventExecutor loop = newLoop(threads);
        Future<?> timer = loop.schedule(() -> events.add("rang"), 1, HOURS);
        settle(loop);

        Future<?> terminated = loop.shutdownGracefully(1, 2, HOURS);

        assertThat(Await.failure("the timer to be cancelled", timer)).isInstanceOf(CancellationException.class);
        assertThat(onLoop(loop, () -> "accepted")).isEqualTo("accepted");
        assertThat(loop.isShutdown()).as("isShutdown() in the quiet period").isFalse();
        assertThat(loop.shutdownGracefully()).as("the result of a second call").isSameAs(terminated);
    }

    @Test
    @DisplayName("the quiet period counts from the thread's start, and anew after each task")
    @Contract("L9")
    @NotOnNetty("a clock to inject")
    void tasksRestartTheQuietPeriod() {
        clock.advance(1, HOURS);
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.shutdownGracefully(); // Quiet for 2 s, and at most 15 s.

        assertThat(mayEndAfter(1999, loop))
                .as("may it end 1.999 s after its start?")
                .isFalse();
        assertThat(loop.hooks).as("the hooks called while it waits").contains("prepareToShutDown");
        loop.execute(() -> {});
        loop.tell(loop::runTaskBatch);

        assertThat(mayEndAfter(1999, loop))
                .as("may it end 1.999 s after a task?")
                .isFalse();
        assertThat(mayEndAfter(1, loop)).as("may it end 2 s after a task?").isTrue();
    }

    @Test
    @DisplayName("waiting work keeps the loop alive, but only until the timeout")
    @Contract("L9")
    @NotOnNetty("a clock to inject")
    void timeoutBeatsWaitingWork() {
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.shutdownGracefully();
        loop.execute(() -> {});

        assertThat(mayEndAfter(14_999, loop))
                .as("may it end with a task waiting, just before the timeout?")
                .isFalse();
        assertThat(mayEndAfter(1, loop))
                .as("may it end with a task waiting, at the timeout?")
                .isTrue();
    }

    @Test
    @DisplayName("a subclass that is not prepared keeps the loop alive, but only until the timeout")
    @Contract("L9")
    @NotOnNetty("a clock to inject")
    void waitsForTheSubclass() {
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.prepared = false;
        loop.shutdownGracefully();

        assertThat(mayEndAfter(14_999, loop))
                .as("may it end while prepareToShutDown() returns false, just before the timeout?")
                .isFalse();
        assertThat(mayEndAfter(1, loop)).as("may it end at the timeout?").isTrue();
    }

    @Test
    @DisplayName("a second request changes nothing, but shutdown() cuts the wait short")
    @Contract("L9")
    @NotOnNetty("a clock to inject")
    void firstRequestCounts() {
        PuppetLoop loop = PuppetLoop.started(clock);
        loop.shutdownGracefully(1, 2, HOURS);

        loop.shutdownGracefully(0, 0, SECONDS);
        assertThat(mayEndAfter(1, loop))
                .as("may it end on the terms of the second request?")
                .isFalse();

        loop.shutdown();
        assertThat(mayEndAfter(0, loop)).as("may it end after shutdown()?").isTrue();
    }

    @Test
    @DisplayName("shutdown() alone ends the loop, although there is no request")
    @Contract("L9")
    @NotOnNetty("the loop's inner methods")
    void abruptShutdownNeedsNoRequest() {
        PuppetLoop loop = PuppetLoop.started(clock);

        loop.shutdown();

        assertThat(mayEndAfter(0, loop)).as("may it end after shutdown()?").isTrue();
        assertThat(loop.hooks).as("the hooks called before it ends").contains("prepareToShutDown");
    }

    @Test
    @DisplayName("a task that races with shutdown either runs once or is rejected")
    @Contract({"L10", "D6"})
    @NotOnNetty("a way to force the race, which Netty loses only at times")
    void noTaskVanishes() {
        EventExecutor loop = newLoop(threads);
        AtomicInteger runs = new AtomicInteger();
        var submitter = new TrackedThreads("submitter").start(() -> {
            int accepted = 0;
            while (accepted < 100_000 && catchThrowable(() -> loop.execute(runs::incrementAndGet)) == null) {
                accepted++;
            }
            return accepted;
        });
        Await.until("the first task", () -> runs.get() > 0);

        Await.result("the termination future", loop.shutdownGracefully(0, 0, SECONDS));

        int accepted = Await.result("the submitter to be rejected", submitter);
        assertThat(runs).as("the runs of the accepted tasks").hasValue(accepted);
    }

    @Test
    @DisplayName("the timeout holds against a task that keeps resubmitting itself")
    @Contract("D1")
    @FailsOnNetty("still accepted after 1000 s")
    void timeoutHolds() {
        EventExecutor loop = newLoop(clock);
        AtomicInteger runs = new AtomicInteger();
        CountDownLatch release = hold(loop);
        loop.execute(new Runnable() {
            @Override
            public void run() {
                clock.advance(100, MILLISECONDS);
                if (runs.incrementAndGet() == 10_000) {
                    events.add("still accepted after 1000 s");
                } else if (catchThrowable(() -> loop.execute(this)) instanceof RejectedExecutionException) {
                    events.add("rejected");
                }
            }
        });

        Future<?> terminated = loop.shutdownGracefully(2, 15, SECONDS);
        release.countDown();

        events.awaitSize(1);
        assertThat(events).as("the task's fate, with a timeout of 15 s").containsExactly("rejected");
        Await.result("the termination future", terminated);
    }

    @Test
    @DisplayName("the loop cannot wait for its own end")
    @Contract("D2")
    @FailsOnNetty("a task to run on the loop")
    void refusesToAwaitItsOwnEnd() {
        EventExecutor loop = newLoop(threads);

        Throwable thrown = onLoop(
                loop,
                () -> catchThrowable(
                        () -> loop.shutdownGracefully(0, 1, SECONDS).sync()));

        assertThat(thrown).isInstanceOf(BlockingOperationException.class);
        Await.result("the termination future", loop.terminationFuture());
    }

    @Test
    @DisplayName("a negative quiet period, or a timeout shorter than it, is refused and changes nothing")
    @Contract("L9")
    void refusesBadPeriods() {
        EventExecutor loop = newLoop(threads);

        assertThatThrownBy(() -> loop.shutdownGracefully(-1, 1, SECONDS), "a quiet period of -1 s was accepted")
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(
                        () -> loop.shutdownGracefully(2, 1, SECONDS),
                        "a timeout shorter than the quiet period was accepted")
                .isInstanceOf(IllegalArgumentException.class);

        assertThat(loop.isShuttingDown()).as("isShuttingDown()").isFalse();
    }

    @Test
    @DisplayName("a timeout of Long.MAX_VALUE never passes")
    @Contract("L9")
    @NotOnNetty("a clock to inject")
    void hugeTimeout() {
        PuppetLoop loop = PuppetLoop.started(clock);
        clock.advance(1, SECONDS);

        loop.shutdownGracefully(Long.MAX_VALUE, Long.MAX_VALUE, SECONDS);

        assertThat(mayEndAfter(1, loop))
                .as("may it end 1 ms later? now + timeout overflows a long")
                .isFalse();
    }

    @NotOnNetty("a clock to inject")
    private boolean mayEndAfter(long millis, PuppetLoop loop) {
        clock.advance(millis, MILLISECONDS);
        return loop.ask(loop::confirmShutdown);
    }
}
