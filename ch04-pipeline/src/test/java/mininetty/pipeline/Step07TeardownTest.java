package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.namesOf;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static mininetty.pipeline.Decoding.messagesOf;
import static mininetty.pipeline.Handlers.onRemoved;
import static mininetty.pipeline.Handlers.tagOut;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.ClosedChannelException;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.ChannelHandler;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.7", title = "Remove the handlers after close")
class Step07TeardownTest {
    private final Events events = new Events();
    private final TrackedThreads threads = new TrackedThreads("worker");

    private ChannelHandler leaving(String name) {
        return onRemoved(ctx -> events.add(name));
    }

    @Test
    @DisplayName("closing removes every handler, tail to head")
    @Contract("P12")
    void removesTailToHead() {
        EmbeddedChannel channel = embedded(leaving("a"), tagOut("x"), leaving("b"), leaving("c"));

        channel.close();

        assertThat(events).containsExactly("c", "b", "a");
        assertThat(namesOf(channel)).isEmpty();
    }

    @Test
    @DisplayName("a channel without handlers closes too, and its two ends stay in place")
    @Contract("P12")
    void keepsHeadAndTail() {
        EmbeddedChannel channel = embedded();

        channel.close();

        assertThat(channel.pipeline().write("late").cause())
                .as("the outcome of a later write, which still has to reach the channel")
                .isInstanceOf(ClosedChannelException.class);
        channel.pipeline().fireChannelRead("late");
        assertThat(messagesOf(channel)).as("what reached the tail").containsExactly("late");
    }

    @Test
    @DisplayName("a handler may remove another as it leaves, and each is told once")
    @Contract({"P12", "P6"})
    void handlerRemovesAnother() {
        ChannelHandler middle = leaving("b");
        EmbeddedChannel channel =
                embedded(leaving("a"), middle, onRemoved(ctx -> ctx.pipeline().remove(middle)));

        channel.close();

        assertThat(events).containsExactly("b", "a");
    }

    @Test
    @DisplayName("a handler sees a connection's whole life in order")
    @Contract({"C5", "P12"})
    void wholeLife() {
        Peer peer = new LiveChannel().register(new EventRecorder(events)).connect();

        peer.send("x");
        events.await("read x");
        peer.close();

        events.await("removed");
        assertThat(events)
                .filteredOn(event -> !event.equals("readComplete"))
                .containsExactly("added", "registered", "active", "read x", "inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("a channel that was never active has no channelInactive, and loses its handlers all the same")
    @Contract("C5")
    void neverActive() {
        new LiveChannel().register(new EventRecorder(events)).channel.close();

        events.await("removed");
        assertThat(events).containsExactly("added", "registered", "unregistered", "removed");
    }

    @Test
    @DisplayName("each handler is removed on its own executor, and not before the one behind it")
    @Contract("P12")
    void removesOnEachExecutor() {
        LiveChannel live = new LiveChannel();
        live.pipeline.addLast(leaving("a")).addLast(newExecutors(1, threads), onRemoved(ctx -> {
            live.settle();
            events.add("b");
        }));
        live.register(leaving("c"));

        live.channel.close();

        events.awaitSize(3);
        assertThat(events).containsExactly("c", "b", "a");
        events.assertRanOn("a", live.loopThread());
        events.assertRanOn("b", threads.only());
        events.assertRanOn("c", live.loopThread());
    }

    @Test
    @DisplayName("no handler is removed while a slow one before it still holds its last events")
    @Contract("P12")
    void waitsForTheLastEvents() {
        EventExecutorGroup workers = newExecutors(1, threads);
        LiveChannel live = new LiveChannel();
        live.pipeline.addLast(workers, new EventRecorder(new Events()));
        live.register(new EventRecorder(events)).connect();
        events.await("active");
        events.clear();

        CountDownLatch release = LiveChannel.hold(workers);
        live.pipeline.fireChannelRead("last words");
        live.channel.close();
        Await.until("the channel to leave its loop", () -> !live.channel.isRegistered());
        live.settle();
        assertThat(events).as("while the slow handler's executor is busy").isEmpty();

        release.countDown();
        events.await("removed");
        assertThat(events).containsExactly("read last words", "inactive", "unregistered", "removed");
    }
}
