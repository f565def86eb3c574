package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.wrap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.23", title = "Share the time: ioRatio")
class Step23IoRatioTest extends ConnectionStory {
    private static final int TASKS = 1000;

    /** Makes a read that takes {@code ioMillis} and queues TASKS tasks of 1 ms. Returns how many run in that pass. */
    @NotOnNetty
    private static int tasksInOnePass(int ioRatio, int ioMillis) {
        ManualClock clock = new ManualClock();
        NioEventLoop timed = Seams.loopOn(clock);
        timed.setIoRatio(ioRatio);
        PeerServer server = PeerServer.listen();
        Channel reader = registered(timed, wrap(dial(server)));
        AtomicInteger ran = new AtomicInteger();
        CompletableFuture<Integer> ranBeforeNextSelect = new CompletableFuture<>();
        recorderOf(reader).once("channelRead", () -> {
            clock.advance(ioMillis, MILLISECONDS);
            for (int i = 0; i < TASKS; i++) {
                timed.execute(() -> {
                    clock.advance(1, MILLISECONDS);
                    ran.incrementAndGet();
                });
            }
            timed.runAfterNextSelect(() -> ranBeforeNextSelect.complete(ran.get()));
        });

        // Time spent asleep is not I/O time.
        clock.advance(1, HOURS);
        server.accept().send("x");
        return Await.result("the loop to select again", ranBeforeNextSelect);
    }

    @NotOnNetty
    private static void assertBatches(int expected, int ioRatio, int ioMillis, int shareMillis) {
        int ran = tasksInOnePass(ioRatio, ioMillis);

        assertThat(ran)
                .withFailMessage(
                        "At ioRatio %d, I/O that took %d ms leaves %d ms for tasks. Each task takes 1 ms and a batch has 64, so %d tasks should run before the next select, but %d did.",
                        ioRatio, ioMillis, shareMillis, expected * 64, ran)
                .isEqualTo(expected * 64);
    }

    @Test
    @DisplayName("a task that keeps resubmitting itself does not starve I/O")
    @Contract("C2")
    void noStarvation() {
        register();
        onLoop(loop, () -> resubmitUntil(() -> !handler.messages.isEmpty()));

        peer.send("hello");

        Await.until("a channelRead, while the task queue is never empty", () -> !handler.messages.isEmpty());
    }

    private void resubmitUntil(BooleanSupplier enough) {
        if (!enough.getAsBoolean() && !loop.isShutdown()) {
            loop.execute(() -> resubmitUntil(enough));
        }
    }

    @Test
    @DisplayName("with no I/O time to match, a pass still runs one batch of 64 tasks")
    @Contract("C2")
    @NotOnNetty("a clock to move")
    void oneBatch() {
        assertBatches(1, 50, 0, 0);
    }

    @Test
    @DisplayName("at 50, tasks get as much time as I/O took, checked every 64 tasks")
    @Contract("C2")
    @NotOnNetty("a clock to move")
    void half() {
        assertBatches(3, 50, 150, 150);
    }

    @Test
    @DisplayName("at 20, tasks get four times as much")
    @Contract("C2")
    @NotOnNetty("a clock to move")
    void lowRatio() {
        assertBatches(7, 20, 100, 400);
    }

    @Test
    @DisplayName("at 80, tasks get a quarter as much")
    @Contract("C2")
    @NotOnNetty("a clock to move")
    void highRatio() {
        assertBatches(2, 80, 400, 100);
    }

    @Test
    @DisplayName("when the tasks run out, the pass ends without using up its time")
    @Contract("C2")
    @NotOnNetty("a clock to move")
    void endsEarly() {
        assertThat(tasksInOnePass(50, 60_000))
                .as("how many of the 1000 queued tasks ran in one pass")
                .isEqualTo(TASKS);
    }

    @Test
    @DisplayName("at 100, tasks have no limit: all of them run before the next read")
    @Contract("C2")
    void noLimit() {
        loop.setIoRatio(100);
        register();
        AtomicInteger ran = new AtomicInteger();
        CompletableFuture<Integer> ranBeforeTheRead = new CompletableFuture<>();
        handler.once("channelRead", () -> ranBeforeTheRead.complete(ran.get()));

        onLoop(loop, () -> {
            peer.send("hello");
            resubmitUntil(() -> ran.incrementAndGet() == TASKS);
        });

        assertThat(Await.result("a channelRead", ranBeforeTheRead))
                .as("how many of 1000 tasks ran before the read")
                .isEqualTo(TASKS);
    }

    @Test
    @DisplayName("even at 100, endless tasks cannot hold up a shutdown")
    @Contract({"C2", "D1"})
    @FailsOnNetty("the loop to end")
    void shutdownAtHundred() {
        Logs.expect(RejectedExecutionException.class);
        loop.setIoRatio(100);
        onLoop(loop, () -> resubmitUntil(() -> false));

        Await.result("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));
    }
}
