package mininetty.loop;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.4", title = "Complete a promise")
class Step04PromiseTest {
    private final EventExecutor loop = newLoop();
    private final Promise<String> promise = loop.newPromise();
    private final IOException boom = new IOException("boom");

    @Test
    @DisplayName("a promise holds the result that it was completed with")
    @Contract("F1")
    void holdsItsResult() {
        assertThat(promise.trySuccess("result")).as("the first trySuccess()").isTrue();

        assertThat(promise.isSuccess()).as("isSuccess()").isTrue();
        assertThat(promise.getNow()).isEqualTo("result");
    }

    @Test
    @DisplayName("null is a result like any other")
    @Contract("F1")
    void acceptsNull() {
        assertThat(promise.trySuccess(null)).as("trySuccess(null)").isTrue();

        assertThat(promise.isSuccess())
                .as("isSuccess(); if it looks pending, its waiters hang")
                .isTrue();
        assertThat(promise.getNow()).isNull();
    }

    @Test
    @DisplayName("the first outcome stands, and later ones are refused")
    @Contract("F1")
    void completesOnce() {
        Promise<String> failed = loop.<String>newPromise().setFailure(boom);
        promise.setSuccess("first");

        for (Promise<String> done : List.of(promise, failed)) {
            assertThat(done.trySuccess("second")).as("trySuccess() on %s", done).isFalse();
            assertThat(done.tryFailure(new IOException()))
                    .as("tryFailure() on %s", done)
                    .isFalse();
            assertThatThrownBy(() -> done.setSuccess("second")).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> done.setFailure(new IOException())).isInstanceOf(IllegalStateException.class);
        }
        assertThat(promise.getNow()).isEqualTo("first");
        assertThat(failed.cause()).isSameAs(boom);
    }

    @Test
    @DisplayName("a promise that can no longer be cancelled can still be completed")
    @Contract("F1")
    void completesWhenUncancellable() {
        promise.setUncancellable();

        assertThat(promise.trySuccess("result"))
                .as("there are two pending states")
                .isTrue();
        assertThat(promise.getNow()).isEqualTo("result");
    }

    @Test
    @DisplayName("of several threads that race to complete a promise, exactly one wins")
    @Contract("F1")
    void oneRacerWins() {
        List<Promise<String>> promises =
                Stream.generate(loop::<String>newPromise).limit(20_000).toList();
        AtomicInteger wins = new AtomicInteger();
        CountDownLatch ready = new CountDownLatch(3);
        TrackedThreads racers = new TrackedThreads("racer");

        for (int i = 0; i < 3; i++) {
            racers.newThread(() -> {
                        ready.countDown();
                        Await.latch("the other racers", ready);
                        wins.addAndGet((int) promises.stream()
                                .filter(each -> each.trySuccess("mine"))
                                .count());
                    })
                    .start();
        }
        racers.awaitEnded();

        assertThat(wins).as("the calls that returned true, on 20000 promises").hasValue(20_000);
    }

    @Test
    @DisplayName("a timed await() that expires returns false and changes nothing")
    @Contract("F4")
    void timedAwaitExpires() {
        assertThat(Await.call("await() with no time at all", () -> promise.await(0, SECONDS)))
                .isFalse();
        assertThat(Await.call("await() for less than 1 ms", () -> promise.await(100, MICROSECONDS)))
                .isFalse();
        assertThat(Await.call("await() for 5 ms", () -> promise.await(5, MILLISECONDS)))
                .isFalse();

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
        assertThat(Await.result("await() to return; does the completer know of it?", untimed))
                .isTrue();
        assertThat(Await.result("the timed await() to return", timed))
                .as("its result")
                .isTrue();
    }

    @Test
    @DisplayName("a completion just after any look at the state still ends the wait")
    @Contract("F4")
    @NotOnNetty("isDone as a seam")
    void missesNoCompletion() {
        for (int look = 1; look <= 3; look++) {
            Promise<String> racing = completedJustAfterLook(look);

            FutureTask<Promise<String>> waiter = startUntilDoneOrBlocked(racing::await);
            racing.trySuccess("in case await() takes fewer looks");

            Await.result("await() on a promise that completed just after isDone() call " + look, waiter);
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
    @DisplayName("sync() waits for the result, and returns the promise")
    @Contract("F4")
    void syncWaits() {
        FutureTask<String> waiter = startUntilDoneOrBlocked(() -> promise.sync().getNow());

        promise.setSuccess("result");

        assertThat(Await.result("sync() to return", waiter))
                .as("the result after sync()")
                .isEqualTo("result");
    }

    @Test
    @DisplayName("after a failure await() returns, sync() throws the cause itself, and get() wraps it")
    @Contract("F4")
    void threeWaysToWait() throws InterruptedException {
        promise.setFailure(boom);

        assertThat(promise.await().cause()).isSameAs(boom);
        assertThatThrownBy(promise::sync, "sync() on a failed promise must throw")
                .isSameAs(boom);
        assertThatThrownBy(promise::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(boom);
    }

    /** A promise that another thread completes as soon as isDone() has answered "no" for the given time. */
    @NotOnNetty("isDone as a seam")
    private Promise<String> completedJustAfterLook(int look) {
        AtomicInteger looks = new AtomicInteger();
        return new DefaultPromise<>(loop) {
            @Override
            public boolean isDone() {
                boolean answer = super.isDone();
                if (looks.incrementAndGet() == look) {
                    Loops.cutIn(() -> trySuccess("raced"));
                }
                return answer;
            }
        };
    }
}
