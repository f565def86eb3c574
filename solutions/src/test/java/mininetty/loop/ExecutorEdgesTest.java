package mininetty.loop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.hold;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class ExecutorEdgesTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final Events events = new Events();

    @Test
    @DisplayName("a period that is not positive is refused")
    @Contract("L8")
    void refusesBadPeriods() {
        EventExecutor loop = newLoop();
        List<Callable<?>> calls = List.of(
                () -> loop.scheduleAtFixedRate(() -> {}, 0, 0, SECONDS),
                () -> loop.scheduleWithFixedDelay(() -> {}, 0, -1, SECONDS));

        calls.forEach(call -> assertThatThrownBy(call::call).isInstanceOf(IllegalArgumentException.class));
    }

    @Test
    @DisplayName("a shutdown that could not start the thread is refused, and the next one ends the loop")
    @Contract("L9")
    void retriesAFailedShutdown() {
        AtomicBoolean failing = new AtomicBoolean(true);
        EventExecutor loop = newLoop(task -> {
            if (failing.getAndSet(false)) {
                throw new IllegalStateException("no more threads");
            }
            return threads.newThread(task);
        });
        assertThatThrownBy(() -> loop.shutdownGracefully(0, 0, SECONDS)).isInstanceOf(RejectedExecutionException.class);

        Await.result("the termination future", loop.shutdownGracefully(0, 0, SECONDS));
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
    @DisplayName("a loop that runs out of memory between tasks goes on, and logs that")
    @Contract("D5")
    void outlivesAFullHeap() {
        Error full = Logs.expect(new OutOfMemoryError("full"));
        AtomicBoolean first = new AtomicBoolean(true);
        CountDownLatch accepted = new CountDownLatch(1);
        EventExecutor loop = loopThatRuns(() -> {
            Await.latch("the task that starts the loop to be accepted", accepted);
            if (first.getAndSet(false)) {
                throw full;
            }
            events.add("running again");
        });

        loop.execute(() -> {});
        accepted.countDown();

        events.await("running again");
        Logs.awaitLogged(full);
        Await.result("the termination future", loop.terminationFuture());
    }

    private EventExecutor loopThatRuns(Runnable body) {
        return new SingleThreadEventExecutor(null, threads) {
            @Override
            protected void run() {
                body.run();
            }

            @Override
            protected void wakeUp() {}
        };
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
