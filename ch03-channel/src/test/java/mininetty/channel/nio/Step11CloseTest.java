package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newListener;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.11", title = "Close")
class Step11CloseTest extends ConnectionStory {
    @Test
    @DisplayName("close() ends the connection, and its future succeeds")
    @Contract("C13")
    void closes() {
        register();

        Await.result("the close future", channel.close());

        peer.expectEof();
        assertThat(channel.isOpen()).as("isOpen()").isFalse();
        Await.until("isRegistered() to turn false", () -> !channel.isRegistered());
    }

    @Test
    @DisplayName("the order is closeFuture, channelInactive, channelUnregistered, handlerRemoved")
    @Contract({"C5", "C13"})
    void order() {
        register();
        channel.closeFuture().addListener(closed -> events.add("closeFuture"));

        channel.close();

        events.await("handlerRemoved");
        assertThat(events).containsExactly("closeFuture", "channelInactive", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("the socket closes inside the call to close(), but channelInactive waits")
    @Contract("C13")
    void notInsideTheCall() {
        register();

        onLoop(loop, () -> {
            channel.close();
            events.add("returned, isOpen " + channel.isOpen());
        });

        events.await("channelInactive");
        assertThat(events).startsWith("returned, isOpen false", "channelInactive");
    }

    @Test
    @DisplayName("a channel that was never active gets no channelInactive")
    @Contract("C5")
    void neverActive() {
        Channel client = registered(loop, newClient());
        Events seen = recorderOf(client).events;

        client.close();

        seen.await("handlerRemoved");
        assertThat(seen).containsExactly("handlerAdded", "channelRegistered", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("a channel that was never registered gets no channelUnregistered")
    @Contract({"C5", "D9"})
    @FailsOnNetty("not registered to an event loop")
    void neverRegistered() {
        Await.result("the close future", channel.close());

        assertThat(events).doesNotContain("channelInactive", "channelUnregistered");
    }

    @Test
    @DisplayName("close() does not flush: waiting and later writes fail with ClosedChannelException")
    @Contract("C13")
    void failsWrites() {
        register();
        ChannelFuture stuck = channel.writeAndFlush(bytes(tooMuchForTheSocket()));
        ChannelFuture unflushed = write("unflushed");

        Await.result("the close future", channel.close());
        ChannelFuture later = write("later");
        settle(loop);

        for (ChannelFuture each : List.of(stuck, unflushed, later)) {
            assertThat(Await.failure("a write on a closed channel", each)).isInstanceOf(ClosedChannelException.class);
        }
    }

    @Test
    @DisplayName("closing again succeeds and fires nothing more, even from a failed write's listener")
    @Contract("C13")
    void twice() {
        register();
        write("unflushed").addListener(failed -> channel.close());

        Await.result("the first close", channel.close());
        Await.result("the second close", channel.close());

        settle(loop);
        assertThat(events)
                .containsExactly("unflushed failed", "channelInactive", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("a close from a write's listener stops the output at once")
    @Contract("C12")
    void listenerCloses() {
        register();

        write("last words").addListener(sent -> {
            write("too late");
            channel.flush();
            channel.close();
        });
        channel.flush();

        peer.expect("last words");
        peer.expectEof();
        events.await("too late failed");
    }

    @Test
    @DisplayName("when closeFuture completes, the port is free")
    @Contract("D4")
    @FailsOnNetty("BindException")
    void portIsFree() {
        Channel listener = listening(loop, newListener());
        SocketAddress address = listener.localAddress();
        Channel successor = registered(loop, newListener());
        ChannelPromise rebound = successor.newPromise();

        listener.closeFuture().addListener(closed -> successor.bind(address, rebound));
        listener.close();

        Await.result("binding to the same port from closeFuture's listener", rebound);
    }

    @Test
    @DisplayName("the close future waits until the selector has let go of the socket")
    @Contract("D4")
    @FailsOnNetty("the selector holds the socket: true")
    void selectorHasLetGo() {
        register();
        ChannelPromise promise = channel.newPromise();
        promise.addListener(closed -> events.add("the selector holds the socket: " + socket.isRegistered()));

        channel.close(promise);

        events.await("handlerRemoved");
        assertThat(events).contains("the selector holds the socket: false");
    }

    @Test
    @DisplayName("a loop closes its channels as soon as shutdown begins, while their handlers can still use it")
    @Contract("C20")
    void shutdownCloses() {
        register();
        Channel listener = listening(loop, newListener());
        handler.on("channelInactive", () -> events.add("isShutdown " + loop.isShutdown()));

        Await.result("the loop to end", loop.shutdownGracefully(0, 1, HOURS));

        assertThat(listener.isOpen()).as("the listener's isOpen()").isFalse();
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
    @Contract("D30")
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
    @Contract("D30")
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
