package mininetty.loop;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.6", title = "Wait for a promise")
class Step06AwaitTest {
    private final EventExecutor loop = newLoop();
    private final Promise<String> promise = loop.newPromise();
    private final IOException boom = new IOException("boom");

    @Test
    @DisplayName("a timed await() that expires returns false and changes nothing")
    @Contract("F4")
    void timedAwaitExpires() {
        assertThat(Await.call("await() with no time at all", () -> promise.await(0, SECONDS)))
                .isFalse();
        assertThat(Await.call("await() for less than 1 ms", () -> promise.await(100, MICROSECONDS)))
                .isFalse();
        assertThat(Await.call(
                        "await() for Long.MIN_VALUE ns; has the time left overflowed?",
                        () -> promise.await(Long.MIN_VALUE, NANOSECONDS)))
                .isFalse();
        long start = System.nanoTime();
        assertThat(Await.call("await() for 5 ms", () -> promise.await(5, MILLISECONDS)))
                .isFalse();
        assertThat(System.nanoTime() - start)
                .as("the nanoseconds that await() for 5 ms took")
                .isGreaterThanOrEqualTo(MILLISECONDS.toNanos(5));

        assertThat(promise.trySuccess("late"))
                .as("completing after the timeouts")
                .isTrue();
        assertThat(Await.call("await() on a done promise", () -> promise.await(0, SECONDS)))
                .isTrue();
    }

    @Test
    @DisplayName("await() blocks every waiter until the promise is done, whatever else wakes them")
    @Contract("F4")
    void waitersBlockUntilDone() {
        TrackedThreads waiters = new TrackedThreads("waiter");
        var untimed = waiters.start(() -> promise.await().isDone());
        var timed = waiters.start(() -> promise.await(1, HOURS));
        waiters.all().forEach(Cpu::assertWaitsOrEnded);

        synchronized (promise) {
            promise.notifyAll(); // A monitor may do this by itself.
        }
        waiters.all().forEach(Cpu::assertWaitsOrEnded);
        assertThat(untimed.isDone() || timed.isDone())
                .as("whether await() returned on a pending promise")
                .isFalse();

        promise.setFailure(boom);
        assertThat(Await.result("await() to return; did completing call notifyCompletion()?", untimed))
                .isTrue();
        assertThat(Await.result("the timed await() to return", timed))
                .as("its result")
                .isTrue();
    }

    @Test
    @DisplayName("a completion just after any check of the state still ends the wait")
    @Contract("F4")
    @NotOnNetty("isDone as a seam")
    void missesNoCompletion() {
        for (int check = 1; check <= 3; check++) {
            Promise<String> racing = completedJustAfterCheck(check);

            FutureTask<Promise<String>> waiter = startUntilDoneOrBlocked(racing::await);
            racing.trySuccess("in case await() takes fewer checks");

            Await.result("await() on a promise that completed just after isDone() call " + check, waiter);
        }
    }

    @Test
    @DisplayName("an interrupt ends await() with InterruptedException")
    @Contract("F4")
    void awaitIsInterruptible() {
        Throwable thrown = catchThrowable(() -> {
            Thread.currentThread().interrupt();
            promise.await(1, SECONDS);
        });

        Thread.interrupted();
        assertThat(thrown).as("what await() threw").isInstanceOf(InterruptedException.class);
    }

    @Test
    @DisplayName("await() asks checkDeadLock() before it waits, but not when the promise is done")
    @Contract("F5")
    @NotOnNetty("checkDeadLock as a seam")
    void asksBeforeItWaits() throws InterruptedException {
        Promise<String> guarded = new DefaultPromise<>(loop) {
            @Override
            protected void checkDeadLock() {
                throw new BlockingOperationException("this thread must not wait");
            }
        };

        assertThatThrownBy(() -> guarded.await(1, MILLISECONDS), "await() waited without asking checkDeadLock()")
                .isInstanceOf(BlockingOperationException.class);

        guarded.setSuccess("result");
        assertThat(guarded.await(1, HOURS)).as("await() on the done promise").isTrue();
    }

    @Test
    @DisplayName("a thread that starts to wait during the completion is not missed")
    @Contract("F4")
    @NotOnNetty("switch points for races")
    void missesNoWaiter() {
        Race.check(race -> {
            Promise<String> contested = new DefaultPromise<>();
            race.thread(
                    "waiter",
                    () -> assertThat(contested.await().isDone())
                            .as("isDone() after await()")
                            .isTrue());
            race.thread("completer", () -> contested.trySuccess("done"));

            race.run();
        });
    }

    /** A promise that another thread completes as soon as isDone() has answered "no" for the given time. */
    @NotOnNetty("isDone as a seam")
    private Promise<String> completedJustAfterCheck(int check) {
        AtomicInteger checks = new AtomicInteger();
        return new DefaultPromise<>(loop) {
            @Override
            public boolean isDone() {
                boolean answer = super.isDone();
                if (checks.incrementAndGet() == check) {
                    Loops.cutIn(() -> trySuccess("raced"));
                }
                return answer;
            }
        };
    }
}
