package mininetty.group;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.group.Ch02Fixtures.newGroup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Supervised;
import mininetty.loop.BlockingOperationException;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The methods that loops and groups inherit from the JDK. */
@Supervised
class ExecutorServiceTest {
    private static final List<Callable<String>> TASKS = List.of(() -> "done");

    private final EventExecutorGroup group = newGroup(2);
    private final EventExecutor loop = group.next();
    private final Events events = new Events();
    private final CountDownLatch release = new CountDownLatch(1);

    @Test
    @DisplayName("invokeAll and invokeAny work from another thread")
    void invokesFromOutside() throws Exception {
        assertThat(group.invokeAll(TASKS).get(0).get()).isEqualTo("done");
        assertThat(loop.invokeAny(TASKS)).isEqualTo("done");
    }

    @Test
    @DisplayName("each method that would wait for the caller's own loop or group is refused")
    @Contract("D2")
    void refusesToWaitForItself() {
        for (ExecutorService own : List.of(loop, group)) {
            List<Callable<?>> calls = List.of(
                    () -> own.invokeAll(TASKS),
                    () -> own.invokeAll(TASKS, 1, HOURS),
                    () -> own.invokeAny(TASKS),
                    () -> own.invokeAny(TASKS, 1, HOURS));
            for (Callable<?> call : calls) {
                assertThat(Await.failure("the call", loop.submit(call))).isInstanceOf(RejectedExecutionException.class);
            }
            assertThat(Await.failure("awaitTermination", loop.submit(() -> own.awaitTermination(1, HOURS))))
                    .isInstanceOf(BlockingOperationException.class);
        }
    }

    @Test
    @DisplayName("a task that outlasts invokeAny's timeout is not interrupted")
    @Contract("D2")
    void timeoutDoesNotInterrupt() {
        while (events.isEmpty()) { // A task that is cancelled before it starts would prove nothing.
            assertThatThrownBy(() -> loop.invokeAny(List.of(this::block), 20, MILLISECONDS))
                    .isInstanceOf(TimeoutException.class);
        }

        assertNotInterrupted();
    }

    @Test
    @DisplayName("cancel(true) on the future of a completion service does not interrupt")
    @Contract("D2")
    void cancelDoesNotInterrupt() {
        var running = new ExecutorCompletionService<String>(loop).submit(() -> block(), "unused");
        events.await("started");

        running.cancel(true);

        assertNotInterrupted();
    }

    @Test
    @DisplayName("shutdownNow() does not interrupt, and returns no task, since the accepted ones still run")
    @Contract("L10")
    void shutdownNowDoesNotInterrupt() {
        loop.execute(() -> block());
        events.await("started");

        assertThat(group.shutdownNow()).isEmpty();

        assertThat(loop.isShutdown()).isTrue();
        assertNotInterrupted();
    }

    private String block() {
        events.add("started");
        try {
            release.await();
            events.add(Thread.interrupted() ? "interrupted" : "finished");
        } catch (InterruptedException e) {
            events.add("interrupted");
        }
        return "done";
    }

    private void assertNotInterrupted() {
        release.countDown();
        events.awaitSize(2);
        assertThat(events).containsExactly("started", "finished");
    }
}
