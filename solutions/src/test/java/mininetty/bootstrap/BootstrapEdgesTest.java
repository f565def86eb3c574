package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.initializer;
import static mininetty.bootstrap.Wiring.listen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import mininetty.channel.AttributeKey;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOption;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import mininetty.pipeline.EmbeddedChannel;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class BootstrapEdgesTest {
    private static final AttributeKey<String> ROLE = AttributeKey.valueOf("role");

    private final Events events = new Events();
    private final EventLoop loop = newGroup("loop", 1).next();
    private final ServerBootstrap server = new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                    initializer(child -> events.add("role " + child.attr(ROLE).get())));

    /** A channel that cannot be opened, as when descriptors have run out. */
    public static final class Unopenable extends EmbeddedChannel {
        public Unopenable(Function<Channel, ChannelPipeline> newPipeline) throws IOException {
            throw new IOException("Too many open files");
        }
    }

    @Test
    @DisplayName("a channel type without the right constructor is refused at once, by name")
    void refusesAnUnusableType() {
        assertThatThrownBy(() -> new Bootstrap().channel(EmbeddedChannel.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("EmbeddedChannel");
    }

    @Test
    @DisplayName("a constructor that throws fails the future with its cause, and listeners still run")
    @Contract("B5")
    void constructorFails() {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(Unopenable.class)
                .childHandler(new Witness(events))
                .bind(Peer.anyPort());
        bound.addListener(done -> events.add("told"));

        assertThat(Await.failure("the bind", bound))
                .hasMessageContaining("Too many open files")
                .hasCauseInstanceOf(IOException.class);
        assertThat(bound.channel().isOpen()).isFalse();
        assertThat(bound.channel().closeFuture().isDone()).isTrue();
        events.await("told");
    }

    @Test
    @DisplayName("an option with a bad value fails the future, and the channel is closed")
    @Contract("B5")
    void badOptionValue() {
        ChannelFuture bound = server.option(ChannelOption.SO_BACKLOG, -1).bind(Peer.anyPort());

        assertThat(Await.failure("the bind", bound)).hasMessageContaining("SO_BACKLOG");
        awaitClosed("the server channel", bound.channel());
    }

    @Test
    @DisplayName("a bind that is cancelled before it starts closes its channel")
    void cancelledBind() {
        CountDownLatch release = holdBusy(loop);
        ChannelFuture bound = server.handler(new Witness(events)).bind(Peer.anyPort());

        assertThat(bound.cancel(false)).isTrue();
        release.countDown();

        Await.done("the server channel to close", bound.channel().closeFuture());
        assertThat(events).doesNotContain("channelActive");
    }

    @Test
    @DisplayName("a worker that cannot start its thread is worth a warning")
    @Contract("B7")
    void warnsOfAWorkerWithoutAThread() {
        Logs.expect(RejectedExecutionException.class);
        AtomicBoolean noThreads = new AtomicBoolean(true);
        TrackedThreads threads = new TrackedThreads("worker");
        EventLoopGroup workers = new NioEventLoopGroup(1, task -> {
            if (noThreads.get()) {
                throw new IllegalStateException("no threads are left");
            }
            return threads.newThread(task);
        });
        Cleanup.afterTest(() -> {
            noThreads.set(false);
            workers.shutdown();
            threads.awaitEnded();
        });

        assertThat(levelOfRejectionBy(workers)).isEqualTo(Level.WARNING);
    }

    @Test
    @DisplayName("workers that have shut down are not worth a warning")
    @Contract("B7")
    void isQuietDuringAShutdown() {
        assertThat(levelOfRejectionBy(Wiring.shutDownGroup())).isEqualTo(Level.DEBUG);
    }

    private Level levelOfRejectionBy(EventLoopGroup workers) {
        Channel serverChannel = listen(new ServerBootstrap()
                .group(loop, workers)
                .channel(NioServerSocketChannel.class)
                .childHandler(new Witness(events)));
        Peer.connect(serverChannel.localAddress()).expectClosed();
        return Logs.awaitLogged(RejectedExecutionException.class).level();
    }

    @Test
    @DisplayName("null takes a setting back")
    void unsets() {
        server.option(ChannelOption.AUTO_READ, false).attr(ROLE, "server channel");

        Channel serverChannel =
                listen(server.option(ChannelOption.AUTO_READ, null).attr(ROLE, null));

        assertThat(serverChannel.config().isAutoRead()).isTrue();
        assertThat(serverChannel.hasAttr(ROLE)).isFalse();
    }

    @Test
    @DisplayName("changing a bootstrap does not change a server that it has started")
    void keepsItsSettings() {
        Channel serverChannel = listen(server.childAttr(ROLE, "old"));

        server.childAttr(ROLE, "new");
        Peer.connect(serverChannel.localAddress());

        events.awaitSize(1);
        assertThat(events).containsExactly("role old");
    }

    @Test
    @DisplayName("an address may be set beforehand or given by name, and a missing one is named")
    void addresses() {
        Bootstrap client =
                new Bootstrap().group(loop).channel(NioSocketChannel.class).handler(new Witness(events));
        assertThatIllegalStateException().isThrownBy(server::bind).withMessageContaining("localAddress");
        assertThatIllegalStateException().isThrownBy(client::connect).withMessageContaining("remoteAddress");

        ChannelFuture bound = server.localAddress(Peer.anyPort()).bind();
        Await.result("the bind", bound);
        InetSocketAddress address = (InetSocketAddress) bound.channel().localAddress();
        ChannelFuture connected = client.connect(address.getAddress().getHostAddress(), address.getPort());

        Await.result("the connect", connected);
        assertThat(connected.channel().remoteAddress()).isEqualTo(address);
    }

    @Test
    @DisplayName("a loop that ends during a lookup fails the connect")
    @Contract("B5")
    void loopEndsDuringLookup() {
        HeldResolver slow = new HeldResolver();
        ChannelFuture connect = new Bootstrap(slow)
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new Witness(events))
                .connect("slow.invalid", PeerServer.listen().address().getPort());
        slow.awaitLookups(1);

        Await.done("the loop to end", loop.shutdownGracefully(0, 0, TimeUnit.SECONDS));
        slow.answer();

        assertThat(Await.failure("the connect", connect)).isInstanceOf(RejectedExecutionException.class);
        assertThat(connect.channel().isOpen()).isFalse();
    }
}
