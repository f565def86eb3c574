package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.14", title = "Close")
class Step14CloseTest extends ConnectionStory {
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
            assertThat(Await.failure("a waiting write to fail at the close", each))
                    .isInstanceOf(ClosedChannelException.class);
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
        Channel serverChannel = listening(loop, newServerChannel());
        SocketAddress address = serverChannel.localAddress();
        Channel successor = registered(loop, newServerChannel());
        ChannelPromise rebound = successor.newPromise();

        serverChannel.closeFuture().addListener(closed -> successor.bind(address, rebound));
        serverChannel.close();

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
}
