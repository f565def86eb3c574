package mininetty.pipeline;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Handlers.onRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import java.util.List;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.loop.EventExecutor;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.13", title = "Decide what counts as activity")
class Step13ActivityTest {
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
    @DisplayName("the time that a handler spends in channelRead is not idle time")
    @Contract("P18")
    void slowReadIsNotIdle() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 10), recordingIdleEvents());
        channel.pipeline().addLast(onRead((ctx, message) -> channel.advanceTimeBy(13, SECONDS)));

        channel.writeInbound("takes 13 s");

        assertThat(events).as("just after the read").isEmpty();
        assertThat(pass(channel, 9)).as("9 s after the read").isEmpty();
        assertThat(pass(channel, 1)).containsExactlyInAnyOrder("READER_IDLE first", "ALL_IDLE first");
    }

    @Test
    @DisplayName("nor is the time that it spends in channelReadComplete")
    @Contract({"P18", "D21"})
    @FailsOnNetty("just after the read")
    void slowReadCompleteIsNotIdle() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0), recordingIdleEvents());
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelReadComplete(ChannelHandlerContext ctx) {
                channel.advanceTimeBy(13, SECONDS);
            }
        });

        channel.writeInbound("takes 13 s");

        assertThat(events).as("just after the read").isEmpty();
    }

    @Test
    @DisplayName("a read counts without its channelReadComplete, and that event alone does not count")
    @Contract({"P18", "D21"})
    @FailsOnNetty("10 s after the read")
    void onlyMessagesCount() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(10, 0, 0), recordingIdleEvents());
        pass(channel, 5);

        channel.pipeline().fireChannelRead("x");
        assertThat(pass(channel, 9)).as("9 s after the read").isEmpty();
        assertThat(pass(channel, 1)).as("10 s after the read").containsExactly("READER_IDLE first");

        channel.writeInbound("y");
        pass(channel, 5);
        channel.pipeline().fireChannelReadComplete();
        assertThat(pass(channel, 5)).as("5 s after an empty pass").containsExactly("READER_IDLE first");
    }

    @Test
    @DisplayName("only a write that has completed counts as writing")
    @Contract("P18")
    void completedWritePostpones() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(0, 10, 0), recordingIdleEvents());
        pass(channel, 5);

        channel.write("not flushed");
        channel.writeInbound("a read is no write");
        assertThat(pass(channel, 5)).containsExactly("WRITER_IDLE first");

        pass(channel, 4);
        channel.flush();
        assertThat(pass(channel, 9)).as("9 s after the flush").isEmpty();
        assertThat(pass(channel, 1)).as("10 s after the flush").containsExactly("WRITER_IDLE first");
    }

    @Test
    @DisplayName("either a read or a write postpones ALL_IDLE")
    @Contract("P18")
    void eitherPostpones() {
        EmbeddedChannel channel = embedded(new IdleStateHandler(0, 0, 10), recordingIdleEvents());

        pass(channel, 6);
        channel.writeInbound("x");
        assertThat(pass(channel, 6)).isEmpty();
        channel.writeOutbound("y");

        assertThat(pass(channel, 9)).isEmpty();
        assertThat(pass(channel, 1)).containsExactly("ALL_IDLE first");
    }

    @Test
    @DisplayName("a write that completes on another thread is noted on the handler's executor")
    @Contract("P18")
    @NotOnNetty("an executor's own clock")
    void writeCompletesElsewhere() {
        EmbeddedChannel clock = embedded();
        EventExecutor executor = mock(EventExecutor.class, delegatesTo(clock.eventLoop()));
        EmbeddedChannel channel = embedded();
        doReturn(executor).when(executor).next();
        channel.pipeline().addLast(executor, new IdleStateHandler(0, 10, 0)).addLast(recordingIdleEvents());
        channel.write("x");

        doReturn(false).when(executor).inEventLoop();
        channel.unsafe().flush();
        doReturn(true).when(executor).inEventLoop();
        clock.advanceTimeBy(5, SECONDS);
        clock.runPendingTasks();

        assertThat(pass(clock, 9))
                .as("9 s after the handler's executor has run its tasks")
                .isEmpty();
        assertThat(pass(clock, 1)).containsExactly("WRITER_IDLE first");
    }
}
