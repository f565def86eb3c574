package mininetty.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.7", title = "Report the outcome")
class Step07SyncTest {
    private final EventExecutor loop = newLoop();
    private final Promise<String> promise = loop.newPromise();
    private final IOException boom = new IOException("boom");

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
        assertThat(catchThrowable(promise::sync))
                .as("what sync() threw, which must be the cause with no wrapper")
                .isSameAs(boom);
        assertThatThrownBy(promise::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(boom);
    }

    @Test
    @DisplayName("get() waits for the result")
    @Contract("F4")
    void getWaits() {
        FutureTask<String> waiter = startUntilDoneOrBlocked(promise::get);

        promise.setSuccess("result");

        assertThat(Await.result("get() to return", waiter)).as("its result").isEqualTo("result");
    }

    @Test
    @DisplayName("get() does not wrap a CancellationException")
    @Contract("F4")
    void getReportsCancellation() {
        promise.setFailure(new CancellationException()); // What cancel() will do, in step 1.15.

        assertThat(catchThrowable(promise::get)).as("what get() threw").isSameAs(promise.cause());
    }

    @Test
    @DisplayName("a timed get() throws TimeoutException while the promise is pending")
    @Contract("F4")
    void timedGet() throws Exception {
        assertThatThrownBy(() -> promise.get(1, MILLISECONDS), "get() returned without a result")
                .isInstanceOf(TimeoutException.class);

        promise.setSuccess("result");

        assertThat(promise.get(0, SECONDS)).as("a timed get() after success").isEqualTo("result");
        assertThatThrownBy(() -> loop.newPromise().setFailure(boom).get(0, SECONDS), "a timed get() hid a failure")
                .isInstanceOf(ExecutionException.class);
    }

    @Test
    @DisplayName("syncUninterruptibly() goes on waiting after an interrupt, and keeps the flag")
    @Contract("F4")
    void keepsTheInterrupt() {
        TrackedThreads waiters = new TrackedThreads("waiter");
        var waiter = waiters.start(() -> {
            Thread.currentThread().interrupt();
            assertThat(catchThrowable(promise::syncUninterruptibly))
                    .as("what syncUninterruptibly() threw")
                    .isSameAs(boom);
            return Thread.interrupted();
        });
        Cpu.assertWaitsOrEnded(waiters.only());

        promise.setFailure(boom);

        assertThat(Await.result("syncUninterruptibly() to end", waiter))
                .as("the interrupt flag afterwards")
                .isTrue();
    }

    @Test
    @DisplayName("an uninterruptible wait says whether the promise is done, and invents no interrupt")
    @Contract("F4")
    void timedUninterruptibleWait() {
        long start = System.nanoTime();
        assertThat(promise.awaitUninterruptibly(50, MILLISECONDS))
                .as("the result while pending")
                .isFalse();
        assertThat(System.nanoTime() - start)
                .as("the nanoseconds that a wait of 50 ms took")
                .isGreaterThanOrEqualTo(MILLISECONDS.toNanos(50));
        // First on another thread, so that a wait without end gets a message of its own.
        Await.call(
                "awaitUninterruptibly(Long.MIN_VALUE); has the time left overflowed?",
                () -> promise.awaitUninterruptibly(Long.MIN_VALUE));
        assertThat(promise.awaitUninterruptibly(Long.MIN_VALUE))
                .as("the result with no time at all")
                .isFalse();

        promise.setSuccess("result");

        assertThat(promise.awaitUninterruptibly(0)).as("the result when done").isTrue();
        assertThat(promise.syncUninterruptibly())
                .as("what syncUninterruptibly() returns")
                .isSameAs(promise);
        assertThat(Thread.interrupted())
                .as("the interrupt flag, which nobody has set")
                .isFalse();
    }

    @Test
    @DisplayName("an interrupt does not start the timeout again")
    @Contract("F4")
    @NotOnNetty("await as a seam")
    void interruptKeepsTheDeadline() {
        List<Long> timeouts = new ArrayList<>();
        Promise<String> interrupted = new DefaultPromise<>(loop) {
            @Override
            public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
                timeouts.add(unit.toMicros(timeout));
                if (timeouts.size() > 1) {
                    return super.await(timeout, unit);
                }
                super.await(2, MILLISECONDS);
                throw new InterruptedException();
            }
        };

        interrupted.awaitUninterruptibly(10, MILLISECONDS);

        Thread.interrupted();
        assertThat(timeouts.stream().skip(1).findFirst().orElse(0L))
                .as("the microseconds left to wait, of 10 ms, after an interrupt that came after 2 ms")
                .isLessThanOrEqualTo(8000);
    }
}
