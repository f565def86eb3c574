package mininetty.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.hold;
import static mininetty.loop.Loops.onLoop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.11", title = "Submit, and never wait on the loop")
class Step11SubmitTest {
    private final Events events = new Events();
    private final EventExecutor loop = newLoop();

    @Test
    @DisplayName("submit() queues the task, and its future gets the result")
    @Contract("L2")
    void deliversTheResult() {
        CountDownLatch release = hold(loop);

        Future<Boolean> future = loop.submit(() -> loop.inEventLoop());
        assertThat(future.isDone()).as("isDone() while the loop is busy").isFalse();
        release.countDown();

        assertThat(Await.result("the submitted task", future))
                .as("inEventLoop() in the task")
                .isTrue();
    }

    @Test
    @DisplayName("whatever a submitted task throws fails its future, and is not logged")
    @Contract("L3")
    void deliversTheFailure() {
        IOException exception = new IOException("boom");
        Error error = new NoClassDefFoundError("a jar is missing");

        Future<?> first = loop.submit(() -> {
            throw exception;
        });
        Future<?> second = loop.submit(() -> {
            throw error;
        });

        assertThat(Await.failure("the task that throws an exception", first)).isSameAs(exception);
        assertThat(Await.failure("the task that throws an Error", second)).isSameAs(error);
    }

    @Test
    @DisplayName("a task can be cancelled only until it starts")
    @Contract("F6")
    void startedTaskIsUncancellable() {
        CountDownLatch release = hold(loop);
        AtomicReference<Future<Boolean>> self = new AtomicReference<>();
        self.set(loop.submit(() -> self.get().isCancellable()));
        assertThat(self.get().isCancellable())
                .as("isCancellable() in the queue")
                .isTrue();
        release.countDown();

        assertThat(Await.result("the task", self.get()))
                .as("isCancellable() while it runs")
                .isFalse();
    }

    @Test
    @DisplayName("a task whose future was cancelled does not run")
    @Contract("F6")
    @NotOnNetty("PromiseTask")
    void skipsACancelledTask() {
        PromiseTask<Boolean> task = new PromiseTask<>(loop, () -> events.add("ran"));
        task.tryFailure(new CancellationException()); // What cancel() will do, in step 1.15.

        task.run();

        assertThat(events).as("what the cancelled task did").isEmpty();
    }

    @Test
    @DisplayName("waiting on the loop for its own pending promise throws instead of freezing it")
    @Contract("F5")
    void refusesToDeadlock() {
        Promise<String> pending = loop.newPromise();
        List<Callable<?>> waits =
                List.of(() -> pending.await(1, MILLISECONDS), pending::await, pending::sync, pending::get);

        for (Callable<?> wait : waits) {
            Throwable thrown = onLoop(loop, () -> catchThrowable(wait::call));
            assertThat(thrown)
                    .withFailMessage("The loop was allowed to wait for itself")
                    .isNotNull();
            assertThat(thrown).isInstanceOf(BlockingOperationException.class);
        }
    }

    @Test
    @DisplayName("the deadlock check also guards a promise whose subclass overrides executor()")
    @Contract("F5")
    @NotOnNetty("promises without one")
    void asksTheSubclassForTheExecutor() {
        Promise<String> pending = new DefaultPromise<>() {
            @Override
            protected EventExecutor executor() {
                return loop;
            }
        };

        Throwable thrown = onLoop(loop, () -> catchThrowable(() -> pending.await(1, MILLISECONDS)));

        assertThat(thrown)
                .withFailMessage(
                        "The loop was allowed to wait for itself. The field is null here, but executor() is not.")
                .isNotNull();
        assertThat(thrown).isInstanceOf(BlockingOperationException.class);
    }

    @Test
    @DisplayName("the loop may wait for its own promise once that is done")
    @Contract("F5")
    void doneFutureNeverBlocks() {
        Future<String> done = loop.submit(() -> "result");

        assertThat(onLoop(loop, () -> done.sync().getNow())).isEqualTo("result");
    }

    @Test
    @DisplayName("any other thread may wait, even another loop's")
    @Contract("F5")
    void otherThreadsMayWait() throws InterruptedException {
        Promise<String> pending = loop.newPromise();

        assertThat(pending.await(1, MILLISECONDS)).as("on the test thread").isFalse();
        assertThat(onLoop(newLoop(), () -> pending.await(1, MILLISECONDS)))
                .as("on another loop")
                .isFalse();
    }

    @Test
    @DisplayName("a promise without an executor may be waited for")
    @Contract("F5")
    @NotOnNetty("promises without one")
    void noExecutorNoDeadlock() throws InterruptedException {
        Promise<String> withoutExecutor = new DefaultPromise<>() {};

        assertThat(withoutExecutor.await(1, MILLISECONDS)).isFalse();
    }
}
