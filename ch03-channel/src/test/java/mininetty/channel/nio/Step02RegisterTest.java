package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newGroup;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import mininetty.channel.Channel;
import mininetty.channel.EventLoopGroup;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Showpiece;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.2", title = "Register on the loop")
class Step02RegisterTest extends ConnectionStory {
    @Test
    @DisplayName("register() from another thread hops to the loop")
    @Contract("C4")
    @Showpiece("register register0 doRegister wakeUp select runAllTasks")
    void hops() {
        Await.result("the register future", loop.register(channel));

        events.assertRanOn("channelRegistered", threadOf(loop));
        assertThat(channel.isRegistered()).as("isRegistered()").isTrue();
        assertThat(channel.eventLoop()).isSameAs(loop);
    }

    @Test
    @DisplayName("register() on the loop itself is done when it returns")
    @Contract("C4")
    void noHopOnTheLoop() {
        onLoop(
                loop,
                () -> assertThat(loop.register(channel).isSuccess())
                        .as("the future's success, straight after register() on the loop")
                        .isTrue());
    }

    @Test
    @DisplayName("the order is handlerAdded, the promise, channelRegistered, channelActive")
    @Contract({"C5", "C6"})
    void order() {
        handler.on("handlerAdded", () -> events.add("isRegistered " + channel.isRegistered()));

        channel.unsafe().register(loop, promise("promise"));

        events.await("channelActive");
        assertThat(events)
                .containsExactly("handlerAdded", "isRegistered true", "promise", "channelRegistered", "channelActive");
    }

    @Test
    @DisplayName("a channel that is not connected is registered, but not active")
    @Contract("C5")
    void notActive() {
        Channel client = registered(loop, newClient());

        assertThat(recorderOf(client).events).containsExactly("handlerAdded", "channelRegistered");
    }

    @Test
    @DisplayName("the socket gets a key from the loop's selector, with the channel attached")
    @Contract("C4")
    @NotOnNetty("access to the selector")
    void getsAKey() {
        channel.config().setAutoRead(false);
        register();

        SelectionKey key = socket.keyFor(loop.selector());
        assertThat(key).as("the socket's key").isNotNull();
        assertThat(key.attachment()).as("the key's attachment").isSameAs(channel);
        assertThat(key.interestOps())
                .as("the interest of a channel that waits for nothing")
                .isZero();
    }

    @Test
    @DisplayName("what the channel was waiting for is carried over to its key")
    @Contract("C19")
    @NotOnNetty("access to the selector")
    void keepsItsInterest() {
        channel.config().setAutoRead(false);
        channel.setInterest(SelectionKey.OP_READ, true);

        register();

        assertThat(socket.keyFor(loop.selector()).interestOps())
                .as("the key's interest, when the channel wanted OP_READ before it registered")
                .isEqualTo(SelectionKey.OP_READ);
        onLoop(loop, () -> channel.setInterest(SelectionKey.OP_READ, false));
        assertThat(socket.keyFor(loop.selector()).interestOps())
                .as("the key's interest after a later change (does the channel know its key?)")
                .isZero();
    }

    @Test
    @DisplayName("a group hands its channels to its loops in turn")
    @Contract({"C4", "G2"})
    void groupTakesTurns() {
        EventLoopGroup group = newGroup(2);
        List<Channel> channels = List.of(channel, newClient(), newClient());

        channels.forEach(each -> Await.result("the register future", group.register(each)));

        assertThat(channels.get(1).eventLoop()).as("the second loop").isNotSameAs(channel.eventLoop());
        assertThat(channels.get(2).eventLoop()).as("the third loop").isSameAs(channel.eventLoop());
    }

    @Test
    @DisplayName("registering twice fails the second future and changes nothing")
    @Contract("C4")
    void twice() {
        register();

        Throwable cause = Await.failure("the second register", newLoop().register(channel));

        assertThat(cause).isInstanceOf(IllegalStateException.class);
        assertThat(channel.eventLoop()).isSameAs(loop);
        assertThat(channel.isOpen()).as("isOpen()").isTrue();
        assertThat(events).isEmpty();
    }

    @Test
    @DisplayName("registering with a loop that has shut down fails the future and closes the channel")
    @Contract("C4")
    void deadLoop() {
        Logs.expect(RejectedExecutionException.class);
        Await.result("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));

        Throwable cause = Await.failure("the register future", loop.register(channel));

        assertThat(cause).isInstanceOf(RejectedExecutionException.class);
        Await.done("closeFuture", channel.closeFuture());
        peer.expectEof();
    }

    @Test
    @DisplayName("a socket that the selector refuses fails the future, and no event fires")
    @Contract("C4")
    void refused() throws IOException {
        socket.close();

        Throwable cause = Await.failure("registering a closed socket", loop.register(channel));

        assertThat(cause).isInstanceOf(ClosedChannelException.class);
        settle(loop);
        assertThat(channel.isRegistered()).as("isRegistered()").isFalse();
        assertThat(events).isEmpty();
    }

    @Test
    @DisplayName("an unchecked exception from doRegister fails the future too")
    @Contract("C4")
    @NotOnNetty("a doRegister that fails")
    void uncheckedFailure() {
        RuntimeException refusal = new ClosedSelectorException();
        Channel unlucky = new NioSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            protected void doRegister() {
                throw refusal;
            }
        };

        assertThat(Await.failure("the register future", loop.register(unlucky))).isSameAs(refusal);
    }

    @Test
    @DisplayName("a channel whose socket was refused is closed, since no loop will ever do that")
    @Contract({"C4", "D7"})
    @FailsOnNetty("closeFuture")
    void refusedIsClosed() throws IOException {
        socket.close();

        loop.register(channel);

        Await.done("closeFuture", channel.closeFuture());
    }
}
