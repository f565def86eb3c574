package mininetty.pipeline;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.12", title = "Notice an idle channel")
class Step12IdleTest {
    private final Events events = new Events();

    private ChannelHandler recordingIdleEvents() {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
                IdleStateEvent idle = (IdleStateEvent) event;
                events.add(idle.state() + (idle.isFirst() ? " first" : " again"));
            }
        };
    }

    /** Moves the clock second by second, and returns the events of that time. */
    private List<String> pass(EmbeddedChannel channel, int seconds) {
        events.clear();
        for (int i = 0; i < seconds; i++) {
            channel.advanceTimeBy(1, SECONDS);
            channel.runPendingTasks();
        }
        return List.copyOf(events);
    }

    @Test
    @DisplayName("an event fires for each whole period without a read")
    @Contract("P18")
    void firesEachPeriod() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0), recordingIdleEvents());

        assertThat(pass(channel, 9)).as("after 9 s").isEmpty();
        assertThat(pass(channel, 1)).as("after 10 s").containsExactly("READER_IDLE first");
        assertThat(pass(channel, 9)).as("after 19 s").isEmpty();
        assertThat(pass(channel, 1)).as("after 20 s").containsExactly("READER_IDLE again");
    }

    @Test
    @DisplayName("the period starts again at each read, not at the next check")
    @Contract("P18")
    void readPostpones() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0), recordingIdleEvents());
        pass(channel, 13);

        channel.writeInbound("x");

        assertThat(pass(channel, 9)).as("9 s after the read").isEmpty();
        assertThat(pass(channel, 1)).as("10 s after the read").containsExactly("READER_IDLE first");
    }

    @Test
    @DisplayName("no timer is left once the handler is removed or the channel is closed")
    @Contract("P18")
    void timersEnd() {
        EmbeddedChannel removed = embedded(new IdleStateHandler(60, 70, 0));
        EmbeddedChannel closed = embedded(new IdleStateHandler(60, 0, 80));
        assertThat(removed.runScheduledPendingTasks())
                .as("nanoseconds to the next timer")
                .isPositive();

        removed.pipeline().remove(IdleStateHandler.class);
        closed.pipeline().close();

        assertThat(removed.runScheduledPendingTasks())
                .as("the next timer after removal; -1 is none")
                .isEqualTo(-1);
        assertThat(closed.runScheduledPendingTasks())
                .as("the next timer after close; -1 is none")
                .isEqualTo(-1);
    }

    @Test
    @DisplayName("no timer is left when the event's receiver removes the handler")
    @Contract("P18")
    void removedDuringEvent() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0) {
            @Override
            protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) {
                events.add("idle");
                ctx.pipeline().remove(this);
            }
        });

        assertThat(pass(channel, 30)).containsExactly("idle");
        assertThat(channel.runScheduledPendingTasks())
                .as("the next timer; -1 is none")
                .isEqualTo(-1);
    }

    @Test
    @DisplayName("the timer starts again when the channel comes back to a loop")
    @Contract({"P18", "D10"})
    @FailsOnNetty("without a loop")
    void restartsAfterRegistering() throws Exception {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0), recordingIdleEvents());

        channel.deregister();
        channel.runPendingTasks();
        assertThat(pass(channel, 20)).as("without a loop").isEmpty();

        channel.register();
        assertThat(pass(channel, 10)).containsExactly("READER_IDLE first");
    }

    @Test
    @DisplayName("on a real connection, the events come on the handler's executor")
    @Contract({"P18", "P11"})
    void firesOnTheHandlersExecutor() {
        TrackedThreads threads = new TrackedThreads("worker");
        LiveChannel live = new LiveChannel();
        live.pipeline.addLast(newExecutors(1, threads), new IdleStateHandler(5, 0, 0, MILLISECONDS) {
            @Override
            protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) {
                events.add(event.state() + ", first: " + event.isFirst());
            }
        });

        live.register().connect();

        events.awaitSize(2);
        assertThat(events).startsWith("READER_IDLE, first: true", "READER_IDLE, first: false");
        events.assertAllRanOn(threads.only());
    }

    @Test
    @DisplayName("no timer runs before the channel is active")
    @Contract("P18")
    void startsWhenActive() {
        LiveChannel live = new LiveChannel().register();
        EmbeddedChannel clock = embedded();

        live.pipeline.addLast(clock.eventLoop(), new IdleStateHandler(10, 0, 0));

        assertThat(clock.runScheduledPendingTasks())
                .as("the next timer; -1 is none")
                .isEqualTo(-1);
    }

    @Test
    @DisplayName("a period is at least a millisecond")
    @Contract("P18")
    void shortestPeriod() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(1, 0, 0, TimeUnit.NANOSECONDS), recordingIdleEvents());

        assertThat(channel.runScheduledPendingTasks())
                .as("nanoseconds to the next timer")
                .isEqualTo(1_000_000);
    }

    @Test
    @DisplayName("what channelIdle throws is fired as exceptionCaught, and the timer goes on")
    @Contract("P18")
    void firesFailure() {
        EmbeddedChannel channel = embedded(
                new IdleStateHandler(10, 0, 0) {
                    @Override
                    protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) {
                        throw new IllegalStateException("boom");
                    }
                },
                Handlers.onException((ctx, cause) -> events.add(cause.getMessage())));

        assertThat(pass(channel, 20)).as("the exceptions in two periods").containsExactly("boom", "boom");
    }

    @Test
    @DisplayName("a closed channel gets no event, even before channelInactive has arrived")
    @Contract("P18")
    void silentWhenClosed() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0), recordingIdleEvents());

        channel.unsafe().closeForcibly();

        assertThat(pass(channel, 10)).isEmpty();
    }
}
