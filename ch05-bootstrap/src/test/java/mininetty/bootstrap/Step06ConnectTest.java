package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.bytesOf;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.onLoop;
import static mininetty.bootstrap.Wiring.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.EventLoop;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.loop.EventExecutor;
import mininetty.loop.Future;
import mininetty.loop.Promise;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.6", title = "Connect a client")
class Step06ConnectTest {
    private final Events events = new Events();
    private final EventLoop loop = newGroup("client", 1).next();
    private final PeerServer server = PeerServer.listen();

    @Test
    @DisplayName("connect() gives a channel that can talk to the server")
    @Contract("B4")
    void connects() {
        Channel channel = connected(client().connect(server.address()));
        Peer peer = server.accept();

        channel.writeAndFlush(bytesOf("ping"));
        peer.expect("ping");
        peer.send("x");

        events.await("read x");
    }

    @Test
    @DisplayName("connect() does not wait, and the connect comes after channelRegistered, on the loop")
    @Contract("B4")
    void registersFirst() {
        CountDownLatch release = holdBusy(loop);

        Await.call("connect() to return, though the loop is busy", () -> client().connect(server.address()));
        release.countDown();

        events.await("channelActive");
        assertThat(events).containsExactly("handlerAdded", "channelRegistered", "connect", "channelActive");
        events.assertAllRanOn(threadOf(loop));
    }

    @Test
    @DisplayName("each call makes a new connection, also when it is made on the loop")
    @Contract("B4")
    void makesANewChannelEachTime() {
        Bootstrap bootstrap = client().remoteAddress(server.address());

        Channel first = connected(bootstrap.connect());
        Channel second = connected(onLoop(loop, () -> bootstrap.connect()));

        assertThat(second.localAddress()).isNotEqualTo(first.localAddress());
    }

    @Test
    @DisplayName("a local address is passed on with the connect")
    @Contract("B4")
    void connectsFromALocalAddress() {
        InetSocketAddress local = Peer.anyPort();

        connected(client().connect(server.address(), local));

        assertThat(events)
                .as("what the handler saw; a plain \"connect\" had no local address")
                .contains("connect from " + local);
    }

    @Test
    @DisplayName("connect() needs a group, a channel type and a handler, and nothing more")
    @Contract("B3")
    void validates() {
        ChannelHandler handler = new Witness(events);
        Class<NioSocketChannel> type = NioSocketChannel.class;
        SocketAddress to = server.address();

        assertThatIllegalStateException()
                .isThrownBy(() -> new Bootstrap().channel(type).handler(handler).connect(to));
        assertThatIllegalStateException()
                .isThrownBy(() -> new Bootstrap().group(loop).handler(handler).connect(to));
        assertThatIllegalStateException()
                .isThrownBy(() -> new Bootstrap().group(loop).channel(type).connect(to));
        connected(new Bootstrap().group(loop).channel(type).handler(handler).connect(to));
    }

    @Test
    @DisplayName("a refused connection fails the future, and the channel is closed")
    @Contract("B5")
    void refused() {
        ChannelFuture future = client().connect(Peer.refusingAddress());

        assertThat(Await.failure("the connect", future)).isInstanceOf(ConnectException.class);
        awaitClosed("the refused channel", future.channel());
    }

    @Test
    @DisplayName("the connect goes to the address that the resolver finds, and nobody waits while it looks")
    @Contract("B4")
    @NotOnNetty("a lookup that waits for the test")
    void neverWaitsForALookup() {
        Promise<SocketAddress> lookup = loop.newPromise();
        ChannelFuture future = onLoop(loop, () -> connectAfter(lookup));
        events.await("resolve");

        assertThat(onLoop(loop, future::isDone))
                .withFailMessage(() -> "The connect ended before the name was looked up: " + future.cause())
                .isFalse();
        lookup.setSuccess(server.address());

        assertThat(connected(future).remoteAddress()).isEqualTo(server.address());
    }

    @Test
    @DisplayName("an unknown host fails the future with the resolver's cause, and the channel is closed")
    @Contract("B5")
    @NotOnNetty("a lookup that waits for the test")
    void lookupFails() {
        Exception unknown = new UnknownHostException("server.invalid");

        ChannelFuture future = connectAfter(loop.newFailedFuture(unknown));

        assertThat(Await.failure("the connect", future)).as("the cause").isSameAs(unknown);
        awaitClosed("the channel with nowhere to go", future.channel());
        assertThat(events).doesNotContain("connect");
    }

    @NotOnNetty("a lookup that waits for the test")
    private ChannelFuture connectAfter(Future<SocketAddress> lookup) {
        NameResolver resolver = new NameResolver() {
            @Override
            Future<SocketAddress> resolve(SocketAddress address, EventExecutor executor) {
                events.add("resolve");
                return lookup;
            }
        };
        return new Bootstrap(resolver)
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new Witness(events))
                .connect("server.invalid", server.address().getPort());
    }

    private Bootstrap client() {
        return new Bootstrap().group(loop).channel(NioSocketChannel.class).handler(new Witness(events));
    }

    private static Channel connected(ChannelFuture connect) {
        Await.result("the connect", connect);
        return connect.channel();
    }
}
