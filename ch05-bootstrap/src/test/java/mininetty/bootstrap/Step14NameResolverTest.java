package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.NameResolver.MAX_THREADS;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoop;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.loop.Future;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.14", title = "Look names up off the loop")
class Step14NameResolverTest {
    private static final SocketAddress NAME = InetSocketAddress.createUnresolved("server.invalid", 8080);

    private final Events events = new Events();
    private final EventLoop loop = newGroup("client", 1).next();

    @Test
    @DisplayName("a host may be given as text")
    @Contract("B4")
    void resolvesTheHost() {
        InetSocketAddress to = PeerServer.listen().address();

        ChannelFuture future = client().connect(to.getAddress().getHostAddress(), to.getPort());

        Await.result("the connect", future);
        assertThat(future.channel().remoteAddress()).isEqualTo(to);
    }

    @Test
    @DisplayName("an unknown host fails the future with UnknownHostException, and the channel is closed")
    @Contract("B5")
    void unknownHost() {
        // The JDK turns this name down by itself, so no name server is asked.
        ChannelFuture future = client().connect("[nowhere", 80);

        assertThat(Await.failure("the connect", future)).isInstanceOf(UnknownHostException.class);
        awaitClosed("the channel with nowhere to go", future.channel());
        assertThat(events).doesNotContain("connect");
    }

    @Test
    @DisplayName("a lookup blocks neither the caller nor the loop, but a daemon thread")
    @Contract("B4")
    @NotOnNetty("a lookup that waits for the test")
    void blocksAnotherThread() {
        HeldResolver resolver = new HeldResolver();

        Future<SocketAddress> address = Await.call("resolve() to return", () -> resolver.resolve(NAME, loop));
        resolver.awaitLookups(1);

        Thread blocked = resolver.threads.get(0);
        assertThat(loop.inEventLoop(blocked)).as("the lookup blocks the loop").isFalse();
        assertThat(blocked.isDaemon()).as("the lookup's thread is a daemon").isTrue();
        address.addListener(done -> events.add("listener"));
        resolver.answer();
        assertThat(Await.result("the lookup", address))
                .isEqualTo(new InetSocketAddress(InetAddress.getLoopbackAddress(), 8080));
        events.assertRanOn("listener", threadOf(loop));
    }

    @Test
    @DisplayName("whatever a lookup throws fails the future, even an Error")
    @Contract("B5")
    @NotOnNetty("a lookup that waits for the test")
    void lookupThrows() {
        Error boom = new NoClassDefFoundError("no name service");
        NameResolver broken = new NameResolver() {
            @Override
            InetAddress lookUp(String host) {
                throw boom;
            }
        };

        assertThat(Await.failure("the lookup that threw an Error", broken.resolve(NAME, loop)))
                .isSameAs(boom);
    }

    @Test
    @DisplayName("all resolvers share MAX_THREADS threads; more lookups wait, and an address with no name does not")
    @NotOnNetty("a lookup that waits for the test")
    void limitsItsThreads() {
        HeldResolver first = new HeldResolver();
        HeldResolver second = new HeldResolver();
        for (int i = 0; i < MAX_THREADS; i++) {
            first.resolve(NAME, loop);
        }
        first.awaitLookups(MAX_THREADS);

        Future<SocketAddress> oneMore = second.resolve(NAME, loop);
        SocketAddress resolved = Peer.anyPort();
        assertThat(Await.result("an address that needs no lookup", second.resolve(resolved, loop)))
                .isEqualTo(resolved);
        first.answer();
        second.answer();

        Await.result("the lookup that had to wait", oneMore);
        assertThat(first.threads.containsAll(second.threads))
                .withFailMessage("%d threads were blocked, and another resolver started one more.", MAX_THREADS)
                .isTrue();
    }

    private Bootstrap client() {
        return new Bootstrap().group(loop).channel(NioSocketChannel.class).handler(new Witness(events));
    }
}
