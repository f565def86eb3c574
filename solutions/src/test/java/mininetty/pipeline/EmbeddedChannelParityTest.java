package mininetty.pipeline;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Handlers.onException;
import static mininetty.pipeline.Handlers.onWrite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Supervised;
import mininetty.loop.Future;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
@Contract("P19")
class EmbeddedChannelParityTest {
    private final Events events = new Events();

    private EmbeddedChannel writingInATask() {
        return embedded(onWrite((ctx, message, promise) -> ctx.executor().execute(() -> ctx.write(message, promise))));
    }

    private static void runUntilDone(EmbeddedChannel channel, Future<?> timer) {
        Await.until("the clock to reach the timer", () -> {
            channel.runPendingTasks();
            return timer.isDone();
        });
    }

    @Test
    @DisplayName("writeOutbound also flushes a write that a handler has left to a task")
    void runsTasksBeforeTheFlush() {
        EmbeddedChannel channel = writingInATask();

        assertThat(channel.writeOutbound("late")).isTrue();
        assertThat(channel.outboundMessages()).containsExactly("late");
    }

    @Test
    @DisplayName("the methods that every channel has do not run tasks, except close and disconnect")
    @Contract("D22")
    @FailsOnNetty("before runPendingTasks")
    void plainWriteRunsNoTask() {
        EmbeddedChannel channel = embedded();
        channel.eventLoop().execute(() -> events.add("task"));

        channel.writeAndFlush("x");

        assertThat(events).as("before runPendingTasks").isEmpty();
    }

    @Test
    @DisplayName("close runs the waiting tasks while the channel is still open")
    void runsTasksBeforeTheClose() {
        EmbeddedChannel channel = embedded();
        channel.eventLoop().execute(() -> channel.writeAndFlush("last words"));

        assertThat(channel.finish()).isTrue();
        assertThat(channel.outboundMessages()).containsExactly("last words");
    }

    @Test
    @DisplayName("disconnect runs the closing events")
    void disconnects() {
        assertThat(embedded(new EventRecorder(events)).disconnect().isSuccess()).isTrue();
        assertThat(events).endsWith("inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("so does a handler's close, when the test has fired straight into the pipeline")
    void closesFromAHandler() {
        EmbeddedChannel channel = embedded(onException((ctx, cause) -> ctx.close()), new EventRecorder(events));

        channel.pipeline().fireExceptionCaught(new IOException("boom"));

        assertThat(events).endsWith("inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("finish cancels the timers that are left")
    void cancelsTimers() {
        EmbeddedChannel channel = embedded();
        Future<?> timer = channel.eventLoop().schedule(() -> {}, 1, HOURS);

        channel.finish();

        assertThat(timer.isCancelled()).isTrue();
    }

    @Test
    @DisplayName("what a task throws is kept for checkException")
    void keepsATasksException() {
        RuntimeException boom = new IllegalStateException("boom");
        EmbeddedChannel channel = embedded();
        channel.eventLoop().execute(() -> {
            throw boom;
        });

        channel.runPendingTasks();

        assertThatThrownBy(channel::checkException).isSameAs(boom);
    }

    @Test
    @DisplayName("the clock runs by itself, and advanceTimeBy adds to it")
    void clockRuns() {
        EmbeddedChannel channel = new EmbeddedChannel();
        Future<?> timer = channel.eventLoop().schedule(() -> {}, HOURS.toMillis(1) + 1, MILLISECONDS);

        channel.advanceTimeBy(1, HOURS);

        runUntilDone(channel, timer);
        assertThat(timer.isSuccess()).isTrue();
    }

    @Test
    @DisplayName("a frozen clock stands still to the nanosecond, and runs on from there when it is unfrozen")
    void clockFreezes() {
        EmbeddedChannel channel = new EmbeddedChannel();
        channel.freezeTime();
        Future<?> timer = channel.eventLoop().schedule(() -> {}, HOURS.toNanos(1) + 1, NANOSECONDS);

        channel.advanceTimeBy(1, HOURS);
        assertThat(channel.runScheduledPendingTasks()).isOne();

        channel.unfreezeTime();
        runUntilDone(channel, timer);
    }

    @Test
    @DisplayName("a periodic timer that takes longer than its period does not keep runPendingTasks from returning")
    void runsOnlyTimersThatWereDue() {
        EmbeddedChannel channel = new EmbeddedChannel();
        Future<?> timer = channel.eventLoop().scheduleWithFixedDelay(() -> events.add("tick"), 0, 1, NANOSECONDS);

        channel.runPendingTasks();
        timer.cancel(false);

        assertThat(events).containsExactly("tick");
    }

    @Test
    @DisplayName("the channel has addresses while it is active")
    void hasAddresses() {
        EmbeddedChannel channel = embedded();

        assertThat(channel.localAddress()).hasToString("embedded");
        assertThat(channel.remoteAddress()).hasToString("embedded");
    }
}
