package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.19", title = "Deregister")
class Step19DeregisterTest extends ConnectionStory {
    @Test
    @DisplayName("deregister() fires channelUnregistered, completes its promise, and leaves the socket open")
    @Contract("C19")
    void leaves() {
        register();

        channel.deregister(promise("promise"));

        events.await("promise");
        assertThat(events).containsExactly("channelUnregistered", "promise");
        assertThat(channel.isRegistered()).as("isRegistered()").isFalse();
        assertThat(channel.isActive()).as("isActive()").isTrue();
    }

    @Test
    @DisplayName("a channel without a loop reads nothing")
    @Contract("C19")
    void readsNothing() {
        register();
        Await.result("the deregister future", channel.deregister());

        peer.send("anyone there?");
        settle(loop);

        assertThat(handler.messages).isEmpty();
    }

    @Test
    @DisplayName("on another loop the channel reads on, without a second channelActive")
    @Contract("C19")
    void moves() {
        register();
        peer.send("hello");
        handler.expectText("hello");
        settle(loop);
        events.clear();
        EventLoop other = newLoop();
        Await.result("the deregister future", channel.deregister());
        peer.send("sent meanwhile");

        Await.result("registering again", other.register(channel));

        Await.until("a channelRead on the new loop (has the interest survived?)", () -> !handler.messages.isEmpty());
        handler.expectText("sent meanwhile");
        assertThat(events).startsWith("channelUnregistered", "channelRegistered", "channelRead");
        events.assertRanOn("channelRead", threadOf(other));
    }

    @Test
    @DisplayName("the same loop can take the channel back as soon as the promise completes, time and again")
    @Contract("C19")
    void comesBack() {
        register();

        for (String text : List.of("once", "twice")) {
            CompletableFuture<ChannelFuture> again = new CompletableFuture<>();
            channel.deregister(channel.newPromise().addListener(left -> again.complete(loop.register(channel))));
            Await.result("registering again", Await.result("the deregister future", again));
            peer.send(text);
            handler.expectText(text);
        }

        assertThat(events.count("channelUnregistered"))
                .as("the channelUnregistered events")
                .isEqualTo(2);
    }

    @Test
    @DisplayName("a handler can register the channel again from inside channelUnregistered")
    @Contract("C19")
    void fromTheHandler() {
        register();
        CompletableFuture<ChannelFuture> again = new CompletableFuture<>();
        handler.once("channelUnregistered", () -> again.complete(loop.register(channel)));

        channel.deregister();

        Await.result("registering again", Await.result("channelUnregistered", again));
        settle(loop);
        assertThat(channel.isRegistered()).as("isRegistered()").isTrue();
    }

    @Test
    @DisplayName("deregistering a channel that has left already succeeds, and fires nothing")
    @Contract("C19")
    void deregisteredTwice() {
        register();
        Await.result("the first deregister", channel.deregister());

        Await.result("the second deregister", channel.deregister());

        assertThat(events).containsExactly("channelUnregistered");
    }

    @Test
    @DisplayName("a second deregister() does not undo a registration made in between")
    @Contract({"C19", "D10"})
    @FailsOnNetty("some elements were not expected")
    void twiceAtOnce() {
        register();

        onLoop(loop, () -> {
            channel.deregister().addListener(left -> loop.register(channel));
            channel.deregister(promise("second promise"));
        });

        events.await("second promise");
        assertThat(events).containsExactly("channelUnregistered", "channelRegistered", "second promise");
        assertThat(channel.isRegistered()).as("isRegistered()").isTrue();
    }

    @Test
    @DisplayName("a close straight after deregister() keeps the closing events in order")
    @Contract({"C5", "C19", "D10"})
    @FailsOnNetty("could not find")
    void thenClosed() {
        register();

        onLoop(loop, () -> {
            channel.deregister();
            channel.close();
        });

        events.await("handlerRemoved");
        assertThat(events).containsExactly("channelInactive", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("a write that was stuck goes on at the new loop")
    @Contract({"C9", "C19", "D10"})
    @FailsOnNetty("bytes at the peer")
    void writeMovesToo() {
        register();
        byte[] large = tooMuchForTheSocket();
        channel.writeAndFlush(bytes(large));
        Await.result("the deregister future", channel.deregister());

        newLoop().register(channel);

        assertSameBytes(peer.read(large.length), large);
    }
}
