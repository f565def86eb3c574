package mininetty.loop;

import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.2", title = "Start the thread")
@NotOnNetty("a loop that is driven by hand")
class Step02StartTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final Events events = new Events();
    private final PuppetLoop loop = new PuppetLoop(threads, new ManualClock());

    @Test
    @DisplayName("the first task starts the thread, and later tasks start no other")
    @Contract("L1")
    void firstTaskStartsTheThread() {
        assertThat(threads.all()).as("the threads before any task").isEmpty();

        loop.execute(() -> {});
        assertThat(threads.all()).as("the threads after the first task").hasSize(1);

        loop.execute(() -> {});
        assertThat(threads.all()).as("the threads after the second task").hasSize(1);
    }

    @Test
    @DisplayName("inEventLoop() is true on the loop's thread and nowhere else")
    @Contract("L1")
    void recognizesItsOwnThread() {
        assertThat(loop.inEventLoop())
                .as("on the test thread, before the loop has a thread")
                .isFalse();

        loop.execute(() -> {});

        assertThat(loop.inEventLoop()).as("on the test thread").isFalse();
        assertThat(loop.ask(() -> loop.inEventLoop())).as("on the loop thread").isTrue();
        assertThat(loop.inEventLoop(threads.only()))
                .as("asked about the loop thread from outside")
                .isTrue();
    }

    @Test
    @DisplayName("execute() queues the task, and only then wakes the loop")
    @Contract({"L2", "L4"})
    void queuesAndThenWakes() {
        Runnable task = () -> events.add("ran");

        loop.execute(task);

        assertThat(events).as("the caller must not run the task").isEmpty();
        assertThat(loop.ask(loop.tasks::poll)).as("the head of the queue").isSameAs(task);
        assertThat(loop.hooks)
                .as("the calls of wakeUp(); a loop that is woken before the task is queued goes back to sleep")
                .contains("wakeUp");
    }

    @Test
    @DisplayName("execute() queues the task even when the caller is the loop")
    @Contract("L2")
    void queuesOnTheLoopToo() {
        Runnable first = () -> events.add("first");
        Runnable second = () -> events.add("second");

        loop.execute(first);
        loop.tell(() -> loop.execute(second));

        assertThat(events)
                .as("a task that runs at once overtakes those in the queue")
                .isEmpty();
        assertThat(loop.ask(loop.tasks::poll)).as("the head of the queue").isSameAs(first);
        assertThat(loop.ask(loop.tasks::poll)).as("the task behind it").isSameAs(second);
    }

    @Test
    @DisplayName("two callers who arrive together start exactly one thread")
    @Contract("L1")
    void racingCallersStartOneThread() {
        CountDownLatch release = new CountDownLatch(1);
        ThreadFactory slowFactory = task -> {
            events.add("asked for a thread");
            Await.latch("the test to let the factory finish", release);
            return threads.newThread(task);
        };
        PuppetLoop contested = new PuppetLoop(slowFactory, new ManualClock());
        Callable<Boolean> caller = () -> {
            contested.execute(() -> {});
            return true;
        };

        FutureTask<Boolean> first = startUntilDoneOrBlocked(caller);
        events.await("asked for a thread");
        FutureTask<Boolean> second = startUntilDoneOrBlocked(caller);
        release.countDown();
        Await.result("the first execute()", first);
        Await.result("the second execute()", second);

        assertThat(threads.all())
                .as("the second caller came while the first was still making the thread")
                .hasSize(1);
    }

    @Test
    @DisplayName("a null task is refused in the caller's thread")
    void refusesNull() {
        assertThatThrownBy(() -> loop.execute(null), "a null in the queue would look like an empty queue")
                .isInstanceOf(NullPointerException.class);
    }

    @Test
    @DisplayName("a loop that has shut down rejects tasks")
    @Contract("L10")
    void rejectsAfterShutdown() {
        loop.execute(() -> {});
        loop.ask(loop.tasks::poll);
        loop.shutdown();

        assertThatThrownBy(() -> loop.execute(() -> {}), "execute() after shutdown() must throw")
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(loop.ask(loop::hasTasks))
                .as("whether the rejected task is in the queue")
                .isFalse();
    }

    @Test
    @DisplayName("a task that the queue refuses is rejected, not lost")
    @Contract("L10")
    void rejectsWhatTheQueueRefuses() {
        loop.execute(() -> {});
        // This is what a caller meets when the loop ends just after the caller has checked isShutdown().
        loop.tell(loop.tasks::close);

        assertThatThrownBy(() -> loop.execute(() -> {}), "the task will never run, and its caller was not told")
                .isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    @DisplayName("inEventLoop() is true from the thread's first moment")
    @Contract("L1")
    void knowsItsThreadBeforeThatRuns() {
        AtomicReference<PuppetLoop> self = new AtomicReference<>();
        self.set(new PuppetLoop(
                body -> new Thread(body, "loop") {
                    @Override
                    public synchronized void start() {
                        setDaemon(true);
                        super.start();
                        // A new thread may get far before start() returns.
                        events.add("inEventLoop: "
                                + self.get().ask(() -> self.get().inEventLoop()));
                    }
                },
                new ManualClock()));

        self.get().execute(() -> {});

        assertThat(events).as("what the new thread saw before start() returned").containsExactly("inEventLoop: true");
    }

    @Test
    @DisplayName("when no thread can be made the task is rejected, and the next one tries again")
    @Contract("L1")
    void retriesAFailedStart() {
        Error noThread = new OutOfMemoryError("unable to create native thread");
        AtomicBoolean failing = new AtomicBoolean(true);
        PuppetLoop unlucky = new PuppetLoop(
                body -> !failing.getAndSet(false)
                        ? threads.newThread(body)
                        : new Thread(body) {
                            @Override
                            public synchronized void start() {
                                throw noThread;
                            }
                        },
                new ManualClock());
        Runnable second = () -> {};

        assertThat(catchThrowable(() -> unlucky.execute(() -> {})))
                .as("what execute() threw when start() threw an Error")
                .isInstanceOf(RejectedExecutionException.class)
                .hasCause(noThread);
        unlucky.execute(second);

        assertThat(threads.all()).as("the threads started by the second task").hasSize(1);
        assertThat(unlucky.ask(unlucky.tasks::poll))
                .withFailMessage("The rejected task is in the queue, so it would run after all")
                .isSameAs(second);
    }

    @Test
    @DisplayName("two callers start one thread, however their steps interleave")
    @Contract("L1")
    void interleavedCallersStartOneThread() {
        Race.check(race -> {
            AtomicInteger made = new AtomicInteger();
            // The threads that it gets end at once, so only the two callers use this loop.
            EventExecutor contested = new DefaultEventExecutor(body -> {
                made.incrementAndGet();
                return new Thread(() -> {});
            });
            race.thread("first caller", () -> contested.execute(() -> {}));
            race.thread("second caller", () -> contested.execute(() -> {}));

            race.run();

            assertThat(made.get())
                    .withFailMessage("The loop made %s threads, expected 1.", made)
                    .isEqualTo(1);
        });
    }
}
