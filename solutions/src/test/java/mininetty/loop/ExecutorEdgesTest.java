package mininetty.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.hold;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.settle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.ManualClock;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class ExecutorEdgesTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final Events events = new Events();

    @Test
    @DisplayName("when no thread can be made the task is refused, and the next one tries again")
    @Contract("L1")
    void retriesAFailedStart() {
        AtomicBoolean failing = new AtomicBoolean(true);
        RuntimeException boom = new IllegalStateException("no more threads");
        EventExecutor loop = newLoop(task -> {
            if (failing.getAndSet(false)) {
                throw boom;
            }
            return threads.newThread(task);
        });

        assertThatThrownBy(() -> loop.execute(() -> events.add("refused"))).isSameAs(boom);
        onLoop(loop, () -> events.add("accepted"));

        assertThat(events).containsExactly("accepted");
    }

    @Test
    @DisplayName("bad periods are refused, and change nothing")
    @Contract({"L8", "L9"})
    void refusesBadPeriods() {
        EventExecutor loop = newLoop();
        List<Callable<?>> calls = List.of(
                () -> loop.scheduleAtFixedRate(() -> {}, 0, 0, SECONDS),
                () -> loop.scheduleWithFixedDelay(() -> {}, 0, -1, SECONDS),
                () -> loop.shutdownGracefully(-1, 1, SECONDS),
                () -> loop.shutdownGracefully(2, 1, SECONDS));

        calls.forEach(call -> assertThatThrownBy(call::call).isInstanceOf(IllegalArgumentException.class));

        assertThat(loop.isShuttingDown()).isFalse();
    }

    @Test
    @DisplayName("timers work on a clock that overflows")
    @Contract("L5")
    void survivesAClockThatWraps() {
        ManualClock clock = new ManualClock(Long.MAX_VALUE - 5);
        EventExecutor loop = newLoop(clock);
        Future<?> timer = loop.schedule(() -> {}, 10, NANOSECONDS);

        clock.advance(9, NANOSECONDS);
        settle(loop);
        assertThat(timer.isDone()).isFalse();

        clock.advance(1, NANOSECONDS);
        Await.result("the timer", timer);
    }

    @Test
    @DisplayName("shutdown() runs the accepted tasks, and rejects their timers")
    @Contract("L10")
    void abruptShutdown() {
        EventExecutor loop = newLoop();
        CountDownLatch release = hold(loop);
        Future<?> accepted = loop.submit(() -> loop.schedule(() -> {}, 1, SECONDS));

        loop.shutdown();
        release.countDown();

        assertThat(Await.failure("the accepted task", accepted)).isInstanceOf(RejectedExecutionException.class);
        Await.result("the termination future", loop.terminationFuture());
    }

    @Test
    @DisplayName("shutdownNow() interrupts the running task")
    void shutdownNowInterrupts() {
        EventExecutor loop = newLoop();
        Future<?> blocked = loop.submit(() -> {
            events.add("started");
            return new LinkedBlockingQueue<>().take();
        });
        events.await("started");

        assertThat(loop.shutdownNow()).isEmpty();

        assertThat(Await.failure("the blocked task", blocked)).isInstanceOf(InterruptedException.class);
    }

    @Test
    @DisplayName("a default thread keeps the JVM alive, even when a daemon starts it")
    void defaultThreadsAreNoDaemons() {
        ThreadFactory factory = new DefaultThreadFactory("pool");

        Thread made = Await.result("a daemon to make a thread", threads.start(() -> factory.newThread(() -> {})));

        assertThat(made.isDaemon()).isFalse();
        assertThat(made.getName()).matches("pool-\\d+-1");
    }
}
