package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.newGroup;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.1", title = "Select and wake up")
class Step01SelectTest {
    private final Events events = new Events();

    @Test
    @DisplayName("the loop runs tasks in order on one thread, and outlives one that throws")
    @Contract({"C1", "L1", "L2", "L3"})
    void runsTasks() {
        TrackedThreads threads = new TrackedThreads("nio");
        EventLoop loop = newGroup(1, threads).next();
        Error boom = Logs.expect(new Error("boom"));

        loop.execute(() -> events.add("first"));
        loop.execute(() -> {
            throw boom;
        });
        loop.execute(() -> events.add("second"));

        events.await("second");
        assertThat(events).containsExactly("first", "second");
        events.assertAllRanOn(threads.only());
    }

    @Test
    @DisplayName("an idle loop sleeps, even after an interrupt, and a task wakes it")
    @Contract({"C1", "L4"})
    void sleepsAndWakes() {
        EventLoop loop = newLoop();
        Thread thread = threadOf(loop);

        onLoop(loop, thread::interrupt);
        Cpu.assertIdle(thread);
        Await.until("the loop to clear the flag, without which it cannot sleep", () -> !thread.isInterrupted());

        Await.result("a task to wake the sleeping loop", loop.submit(() -> {}));
    }

    @Test
    @DisplayName("a timer wakes the loop, while a distant and a cancelled one stay silent")
    @Contract({"C1", "L5", "L6", "L7"})
    void timersWake() {
        EventLoop loop = newLoop();

        onLoop(loop, () -> {
            loop.schedule(() -> events.add("distant"), Long.MAX_VALUE, DAYS);
            loop.schedule(() -> events.add("cancelled"), 1, MILLISECONDS).cancel(false);
            loop.schedule(() -> events.add("rang"), 2, MILLISECONDS);
        });

        events.await("rang");
        assertThat(events).containsExactly("rang");
    }

    @Test
    @DisplayName("a timer that is less than a millisecond away fires, again and again")
    @Contract({"C1", "L8"})
    void shortTimersFire() {
        newLoop().scheduleWithFixedDelay(() -> events.add("tick"), 500, 500, MICROSECONDS);

        events.awaitSize(5);
    }

    @Test
    @DisplayName("the select lasts until the next timer, in whole milliseconds and never too few")
    @Contract({"C1", "L4"})
    @NotOnNetty("a clock and a selector to watch")
    void selectsUntilTheNextTimer() {
        WatchedSelector selector = new WatchedSelector();
        EventLoop loop = Seams.loopOn(new ManualClock(), selector);

        assertThat(timeoutWithTimerIn(60_000_000, loop, selector))
                .as("for a timer in 60 s")
                .isBetween(60_000L, 60_001L);
        assertThat(timeoutWithTimerIn(2_500, loop, selector))
                .as("for a timer in 2.5 ms")
                .isEqualTo(3);
        assertThat(timeoutWithTimerIn(300, loop, selector))
                .as("the timeout for a timer in 0.3 ms (what does select(0) do?)")
                .isEqualTo(1);
    }

    @NotOnNetty
    private static long timeoutWithTimerIn(long micros, EventLoop loop, WatchedSelector selector) {
        onLoop(loop, () -> {
            loop.schedule(() -> {}, micros, MICROSECONDS);
            selector.timeouts.clear();
        });
        return Await.next("the next select", selector.timeouts);
    }

    @Test
    @DisplayName("a task that arrives just as the loop decides to sleep is not slept through")
    @Contract({"C1", "L4"})
    @NotOnNetty("a clock to hook into")
    void noLostWakeUp() {
        // nanosToSleep() finds the queue empty and then reads the clock: the worst moment for a task to arrive.
        AtomicReference<Runnable> whileDeciding = new AtomicReference<>(() -> {});
        NioEventLoop loop = Seams.loopOn(() -> {
            if (StackWalker.getInstance()
                    .walk(calls -> calls.anyMatch(c -> c.getMethodName().equals("nanosToSleep")))) {
                whileDeciding.getAndSet(() -> {}).run();
            }
            return 0;
        });
        Runnable send = () -> loop.execute(() -> events.add("ran"));

        CountDownLatch busy = hold(loop);
        loop.execute(() -> {
            loop.schedule(() -> {}, 1, HOURS);
            // One more select uses up any wake-up from before, which could stand in for the lost one.
            loop.runAfterNextSelect(() -> whileDeciding.set(() -> Seams.onAnotherThread(send)));
        });
        busy.countDown();

        Await.until("a task that was sent after the loop had last looked at its queue", () -> !events.isEmpty());
    }

    @Test
    @DisplayName("a loop that is awake is spared the wake-up call")
    @Contract("C1")
    @NotOnNetty("a selector to watch")
    void wakesOnlyASleeper() {
        WatchedSelector selector = new WatchedSelector();
        NioEventLoop loop = Seams.loopOn(System::nanoTime, selector);
        Runnable sendFromAnotherThread = () -> {
            Seams.onAnotherThread(() -> loop.execute(() -> {}));
            events.add("sent");
        };

        // Once after a select that had no need to block, and once after one that ran out of time.
        onLoop(loop, () -> loop.runAfterNextSelect(sendFromAnotherThread));
        events.awaitSize(1);
        loop.schedule(sendFromAnotherThread, 5, MILLISECONDS);
        events.awaitSize(2);

        assertThat(selector.wakers)
                .as("callers of wakeup(); other-1 found the loop awake")
                .doesNotContain("other-1");
    }

    @Test
    @DisplayName("work that waits for the next select runs after it, and does not let it block")
    @Contract("D4")
    @NotOnNetty("a selector to watch")
    void afterSelectTasks() {
        WatchedSelector selector = new WatchedSelector();
        NioEventLoop loop = Seams.loopOn(new ManualClock(), selector);
        CompletableFuture<List<Long>> selects = new CompletableFuture<>();

        onLoop(loop, () -> {
            selector.timeouts.clear();
            loop.runAfterNextSelect(() -> selects.complete(List.copyOf(selector.timeouts)));
        });

        assertThat(Await.result("runAfterSelectTasks()", selects))
                .as("the selects made before it ran (-1 is selectNow)")
                .containsExactly(WatchedSelector.NOT_AT_ALL);
    }

    @Test
    @DisplayName("the timing of I/O starts after the select, by the loop's own clock")
    @Contract("C2")
    @NotOnNetty("a clock and a selector to watch")
    void timesIoButNotSleep() {
        WatchedSelector selector = new WatchedSelector();
        AtomicBoolean readSinceSelect = new AtomicBoolean();
        NioEventLoop loop = Seams.loopOn(
                () -> {
                    readSinceSelect.set(!selector.timeouts.isEmpty());
                    return 0;
                },
                selector);
        CompletableFuture<Boolean> timing = new CompletableFuture<>();

        onLoop(loop, () -> {
            selector.timeouts.clear();
            readSinceSelect.set(false);
            loop.runAfterNextSelect(() -> timing.complete(readSinceSelect.get()));
        });

        assertThat(Await.result("runAfterSelectTasks()", timing))
                .as("whether run() called nanoTime() between select() and runAfterSelectTasks(); sleep is not I/O")
                .isTrue();
    }

    @Test
    @DisplayName("shutdown wakes the loop, which runs what it has accepted and rejects the rest")
    @Contract({"C1", "L9", "L10"})
    void shutsDown() {
        EventLoop loop = newLoop();
        loop.execute(() -> events.add("accepted"));

        Await.result("the loop to end", loop.shutdownGracefully(0, 5, SECONDS));

        assertThat(events).containsExactly("accepted");
        assertThatThrownBy(() -> loop.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    @DisplayName("a selector that fails ends the loop, which logs the cause and fails its termination future")
    @Contract("C1")
    @NotOnNetty("a selector that fails; Netty would replace it")
    void brokenSelector() {
        WatchedSelector selector = new WatchedSelector();
        EventLoop loop = Seams.loopOn(new ManualClock(), selector);
        IOException broken = Logs.expect(new IOException("broken selector"));

        onLoop(loop, () -> selector.failure = broken);

        Logs.awaitLogged(broken);
        assertThat(Await.failure("the loop to end", loop.terminationFuture())).hasCause(broken);
    }
}
