package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.newGroup;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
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

        Await.result("a task to wake the loop from its select", loop.submit(() -> {}));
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

        Await.until("five runs of a timer that is 0.5 ms away (select(0) blocks for ever)", () -> events.size() >= 5);
    }

    @Test
    @DisplayName("the select lasts until the next timer, in whole milliseconds and never too few")
    @Contract({"C1", "L4"})
    @NotOnNetty("a clock and a selector to watch")
    void selectsUntilTheNextTimer() {
        WatchedSelector selector = new WatchedSelector();
        EventLoop loop = Seams.loopOn(new ManualClock(), selector);

        assertThat(timeoutWithTimerIn(60_000_000, loop, selector))
                .as("the select's timeout in milliseconds, for a timer in 60 s")
                .isBetween(60_000L, 60_001L);
        assertThat(timeoutWithTimerIn(2_500, loop, selector))
                .as("the select's timeout in milliseconds, for a timer in 2.5 ms (0 means for ever)")
                .isEqualTo(3);
        assertThat(timeoutWithTimerIn(300, loop, selector))
                .as("the select's timeout in milliseconds, for a timer in 0.3 ms (0 means for ever)")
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
    @DisplayName("while tasks are waiting, the select does not block at all")
    @Contract({"C1", "L4"})
    @NotOnNetty("a clock and a selector to watch")
    void noBlockingWithTasks() {
        WatchedSelector selector = new WatchedSelector();
        ManualClock clock = new ManualClock();
        EventLoop loop = Seams.loopOn(clock, selector);

        onLoop(loop, () -> {
            for (int i = 0; i < 100; i++) {
                // They take time, so that any answer to step 3.23 leaves some of them for the next pass.
                loop.execute(() -> clock.advance(1, MILLISECONDS));
            }
            selector.timeouts.clear();
        });

        assertThat(Await.next("the next select", selector.timeouts))
                .withFailMessage("Tasks were waiting, so the time was 0, but the select was not selectNow()")
                .isEqualTo(WatchedSelector.NOT_AT_ALL);
    }

    @Test
    @DisplayName("with a timer in the far future, the select blocks and its timeout does not overflow")
    @Contract({"C1", "L6"})
    @NotOnNetty("a clock and a selector to watch")
    void longestTimeout() {
        WatchedSelector selector = new WatchedSelector();
        EventLoop loop = Seams.loopOn(new ManualClock(), selector);

        assertThat(timeoutWithTimerIn(Long.MAX_VALUE, loop, selector))
                .as("the select's timeout in milliseconds, when there is nothing to wait for")
                .matches(millis -> millis == 0 || millis > DAYS.toMillis(365), "0, or very long");
    }

    @Test
    @DisplayName("each pass leaves the ready keys in selectedKeys(), and serves the channels")
    @Contract("C1")
    @NotOnNetty("a selector to watch")
    void servesChannels() {
        WatchedSelector selector = new WatchedSelector();

        onLoop(Seams.loopOn(new ManualClock(), selector), () -> {});

        assertThat(selector.gotAnAction)
                .withFailMessage(
                        "A select that is given a Consumer leaves nothing in selectedKeys(). On macOS it also reports one key twice.")
                .isFalse();
        Await.until(
                "a pass to look at the ready keys (does run() call serveChannels()?)",
                () -> selector.askedForSelectedKeys);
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
