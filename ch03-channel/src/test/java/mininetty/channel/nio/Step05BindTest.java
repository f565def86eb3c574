package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.BindException;
import java.net.SocketAddress;
import java.nio.channels.AlreadyBoundException;
import mininetty.channel.Channel;
import mininetty.channel.ChannelPromise;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.5", title = "Bind")
class Step05BindTest {
    private final EventLoop loop = newLoop();
    private final NioServerSocketChannel serverChannel = newServerChannel();
    private final Recorder handler = recorderOf(serverChannel);
    private final Events events = handler.events;

    @BeforeEach
    void registerWithoutAccepting() {
        serverChannel.config().setAutoRead(false);
        registered(loop, serverChannel);
    }

    @Test
    @DisplayName("a server channel bound to port 0 knows the port that it got, and a client can reach it")
    @Contract("C4")
    void listens() {
        Await.result("the bind future", serverChannel.bind(Peer.anyPort()));

        assertThat(serverChannel.isActive()).as("isActive()").isTrue();
        assertThat(serverChannel.localAddress().getPort()).as("the port").isPositive();
        assertThat(serverChannel.localAddress().getAddress())
                .isEqualTo(Peer.anyPort().getAddress());
        Peer.connect(serverChannel.localAddress());
    }

    @Test
    @DisplayName("the bind promise completes before channelActive")
    @Contract({"C5", "C6"})
    void promiseFirst() {
        serverChannel.bind(Peer.anyPort(), handler.promise(serverChannel, "bound"));

        events.await("channelActive");
        assertThat(events).containsExactly("handlerAdded", "channelRegistered", "bound", "channelActive");
    }

    @Test
    @DisplayName("channelActive does not fire inside the call to bind()")
    @Contract("C5")
    void notInsideTheCall() {
        onLoop(loop, () -> {
            serverChannel.bind(Peer.anyPort());
            events.add("bind returned");
        });

        events.await("channelActive");
        assertThat(events).endsWith("bind returned", "channelActive");
    }

    @Test
    @DisplayName("a port that is taken fails the promise, and the server channel does not become active")
    @Contract("C5")
    void portTaken() {
        Throwable cause = Await.failure(
                "the bind future", serverChannel.bind(PeerServer.listen().address()));

        settle(loop);
        assertThat(cause).isInstanceOf(BindException.class);
        assertThat(serverChannel.isActive()).as("isActive()").isFalse();
        assertThat(events).doesNotContain("channelActive", "exceptionCaught");
    }

    @Test
    @DisplayName("an unchecked exception from the socket fails the promise too")
    void boundTwice() {
        serverChannel.bind(Peer.anyPort());

        Throwable cause = Await.failure("a second bind", serverChannel.bind(Peer.anyPort()));

        assertThat(cause).isInstanceOf(AlreadyBoundException.class);
    }

    @Test
    @DisplayName("even an Error from doBind goes to the promise")
    @NotOnNetty("a doBind that fails")
    void error() {
        Error boom = new Error("boom");
        Channel unlucky = registered(loop, new NioServerSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            protected void doBind(SocketAddress local) {
                throw boom;
            }
        });

        assertThat(Await.failure("the bind future, after an Error", unlucky.bind(Peer.anyPort())))
                .isSameAs(boom);
    }

    @Test
    @DisplayName("a client that is bound is not active yet")
    @Contract("C5")
    void boundClient() {
        Channel client = registered(loop, newClient());

        Await.result("the bind future", client.bind(Peer.anyPort()));

        settle(loop);
        assertThat(recorderOf(client).events).doesNotContain("channelActive");
    }

    @Test
    @DisplayName("a bind that was cancelled in time binds nothing")
    void cancelled() {
        ChannelPromise promise = serverChannel.newPromise();
        promise.cancel(false);

        onLoop(loop, () -> serverChannel.unsafe().bind(Peer.anyPort(), promise));

        assertThat(serverChannel.isActive()).as("isActive()").isFalse();
    }

    @Test
    @DisplayName("more clients can wait to be accepted than the JDK's default backlog of 50")
    void backlog() {
        Await.result("the bind future", serverChannel.bind(Peer.anyPort()));

        Await.call("60 clients to fit in the backlog", () -> {
            for (int i = 0; i < 60; i++) {
                Peer.connect(serverChannel.localAddress());
            }
            return true;
        });

        assertThat(handler.messages).as("connections accepted meanwhile").isEmpty();
    }
}
