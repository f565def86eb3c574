package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.newStalledClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketAddress;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ConnectionPendingException;
import java.nio.channels.SelectionKey;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOption;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.18", title = "Requests at the wrong time")
class Step18WrongTimeTest extends ConnectionStory {
    @Test
    @DisplayName("bind needs a channel that is registered and open")
    @NotOnNetty("requests to a channel without a loop")
    void bindOutOfTurn() {
        Channel serverChannel = newServerChannel();
        assertThat(serverChannel.bind(Peer.anyPort()).cause()).isInstanceOf(IllegalStateException.class);

        Await.result("close", serverChannel.close());
        assertThat(serverChannel.bind(Peer.anyPort()).cause()).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("connect needs a channel that is registered and open")
    @Contract("C16")
    @NotOnNetty("requests to a channel without a loop")
    void connectOutOfTurn() {
        SocketAddress address = PeerServer.listen().address();
        Channel client = newClient();
        assertThat(client.connect(address).cause())
                .as("the cause, before registering")
                .isExactlyInstanceOf(IllegalStateException.class);
        assertThat(client.isOpen()).as("isOpen()").isTrue();

        Await.result("close", client.close());
        assertThat(client.connect(address).cause())
                .as("the cause, after closing")
                .isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("a second connect fails, and leaves the first alone")
    @Contract("C16")
    @NotOnNetty("a refusal that leaves the channel open")
    void connectTwice() {
        SocketAddress address = PeerServer.listen().address();
        register();
        Channel stalled = registered(loop, newStalledClient());
        ChannelFuture first = stalled.connect(address);

        assertThat(Await.failure("connect", channel.connect(address))).isInstanceOf(AlreadyConnectedException.class);
        assertThat(Await.failure("connect", stalled.connect(address))).isInstanceOf(ConnectionPendingException.class);
        assertThat(channel.isActive()).isTrue();
        assertThat(first.isDone()).isFalse();
    }

    @Test
    @DisplayName("a read() before the channel is active does not make it wait for input yet")
    @Contract("C18")
    @NotOnNetty("looking at a channel's interest")
    void noInterestTooEarly() {
        NioSocketChannel client = registered(loop, newClient());

        onLoop(loop, () -> {
            client.read();
            assertThat(client.hasInterest(SelectionKey.OP_READ))
                    .as("the interest in OP_READ, on a socket that is not connected")
                    .isFalse();
        });
    }

    @Test
    @DisplayName("a read() before connecting is answered after connecting")
    @Contract("C18")
    @NotOnNetty("a request that is kept until it can be served")
    void readBeforeConnect() {
        PeerServer server = PeerServer.listen();
        Channel client = registered(loop, newClient());
        client.config().setAutoRead(false);
        client.read();
        settle(loop);

        Await.result("the connect", client.connect(server.address()));

        server.accept().send("hello");
        Await.until(
                "an answer to the read() from before the connect",
                () -> !recorderOf(client).messages.isEmpty());
        recorderOf(client).expectText("hello");
    }

    @Test
    @DisplayName("a read() before binding is answered after binding")
    @Contract("C18")
    @NotOnNetty("a request that is kept until it can be served")
    void readBeforeBind() {
        Channel serverChannel = registered(loop, newServerChannel());
        serverChannel.config().setAutoRead(false);
        serverChannel.read();
        settle(loop);

        Await.result("the bind", serverChannel.bind(Peer.anyPort()));

        Peer.connect(serverChannel.localAddress());
        assertThat(recorderOf(serverChannel).nextMessage()).isInstanceOf(NioSocketChannel.class);
    }

    @Test
    @DisplayName("a read() that the end of the stream left unanswered is not taken up again")
    @Contract({"C17", "C18"})
    @NotOnNetty("looking at a channel's interest")
    void readAfterEndOfStream() {
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        register();
        peer.halfClose();
        events.await("userEventTriggered");

        // Each later registration makes this call.
        boolean waitsForInput = Await.result("a task", loop.submit(() -> {
            channel.fireChannelActiveOnce();
            return channel.hasInterest(SelectionKey.OP_READ);
        }));

        assertThat(waitsForInput)
                .as("the interest in OP_READ, after fireChannelActiveOnce() on a channel whose input has ended")
                .isFalse();
    }

    @Test
    @DisplayName("a flush before registration is sent once the channel has a loop")
    @Contract("C8")
    @NotOnNetty("a request that is kept until it can be served")
    void flushBeforeRegistration() {
        ChannelFuture written = channel.writeAndFlush(bytes("early"));
        assertThat(written.isDone()).as("done, before the channel has a loop").isFalse();

        register();

        peer.expect("early");
        Await.result("the write", written);
    }
}
