package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.21", title = "Shut down gracefully")
class Step21ShutdownTest extends ConnectionStory {
    @Test
    @DisplayName("a loop closes its channels as soon as shutdown begins, while their handlers can still use it")
    @Contract("C20")
    void shutdownCloses() {
        register();
        Channel serverChannel = listening(loop, newServerChannel());
        handler.on("channelInactive", () -> events.add("isShutdown " + loop.isShutdown()));

        Await.result("the loop to end", loop.shutdownGracefully(0, 1, HOURS));

        assertThat(serverChannel.isOpen()).as("the server channel's isOpen()").isFalse();
        assertThat(events)
                .containsExactly("channelInactive", "isShutdown false", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("the channels do not wait for the quiet period")
    @Contract("C20")
    void beforeTheQuietPeriod() {
        register();

        loop.shutdownGracefully(1, 1, HOURS);

        Await.done("the channel to close, long before the quiet period is over", channel.closeFuture());
    }

    @Test
    @DisplayName("writes that were queued before the shutdown are sent before the channel closes")
    @Contract("D23")
    @NotOnNetty("a loop that runs its tasks in batches")
    void shutdownRunsEarlierWrites() {
        register();
        CountDownLatch busy = hold(loop);
        for (int i = 0; i < 500; i++) {
            channel.writeAndFlush(bytes("x"));
        }

        loop.shutdownGracefully(0, 1, HOURS);
        busy.countDown();

        assertThat(peer.readToEnd().length).as("how many of 500 writes arrived").isEqualTo(500);
    }

    @Test
    @DisplayName("a shutdown waits for a flushed write that the socket has not taken yet")
    @Contract("D23")
    @FailsOnNetty("the bytes that arrived")
    void shutdownWaitsForTheSocket() {
        register();
        byte[] large = tooMuchForTheSocket();
        channel.writeAndFlush(bytes(large));
        Channel idle = registered(loop, newClient());

        loop.shutdownGracefully(0, 1, HOURS);
        Await.done("a channel with nothing to send to close", idle.closeFuture());

        assertThat(peer.readToEnd().length).as("the bytes that arrived").isEqualTo(large.length);
        Await.result("the loop to end", loop.terminationFuture());
    }

    @Test
    @DisplayName("tasks that keep coming during the shutdown do not hold the channels open")
    @Contract({"C20", "D23"})
    @NotOnNetty("a loop that runs its tasks in batches")
    void endlessTasks() {
        register();
        onLoop(loop, this::resubmitWhileOpen);

        loop.shutdownGracefully(0, 1, HOURS);

        Await.done("the channel to close, although the task queue is never empty", channel.closeFuture());
    }

    private void resubmitWhileOpen() {
        if (channel.isOpen() && !loop.isShutdown()) {
            loop.execute(this::resubmitWhileOpen);
        }
    }

    @Test
    @DisplayName("a channel that registers while the others are being closed is closed too")
    @Contract({"C20", "D8"})
    @FailsOnNetty("to match 'closed'")
    void registersDuringShutdown() {
        List<Channel> latecomers = List.of(newClient(), newClient());
        for (Channel latecomer : latecomers) {
            Channel early = registered(loop, newClient());
            early.write(bytes("unflushed")).addListener(failed -> loop.register(latecomer));
        }
        settle(loop);

        Await.result("the loop to end", loop.shutdownGracefully(0, 5, SECONDS));

        assertThat(latecomers).allMatch(each -> each.closeFuture().isDone(), "closed");
    }
}
