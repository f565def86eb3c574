package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.initializer;
import static mininetty.bootstrap.Wiring.listen;
import static mininetty.bootstrap.Wiring.onLoop;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.bootstrap.Wiring.shutDownGroup;
import static mininetty.bootstrap.Wiring.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.net.BindException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.3", title = "Register, then bind")
class Step03BindTest {
    private final Events events = new Events();
    private final EventLoop boss = newGroup("boss", 1).next();

    @Test
    @DisplayName("each bind() makes a new server channel, on a port of its own")
    @Contract("B4")
    void listens() {
        ServerBootstrap server = server(boss);

        Channel first = listen(server);
        Channel second = listen(server);

        assertThat(first.isActive()).as("the first server channel is bound").isTrue();
        assertThat(second.localAddress()).isNotEqualTo(first.localAddress());
        Peer.connect(first.localAddress());
        events.await("read a connection");
    }

    @Test
    @DisplayName("bind() does not wait, and the bind comes after channelRegistered, on the loop")
    @Contract("B4")
    void registersFirst() {
        CountDownLatch release = holdBusy(boss);

        ChannelFuture bound = Await.call("bind() to return, though the loop is busy", () -> bind(server(boss)));
        assertThat(bound.isDone())
                .as("the future is done before the loop has had a turn")
                .isFalse();
        release.countDown();

        events.await("channelActive");
        assertThat(events)
                .as("the server channel's start; a registration's promise completes before channelRegistered fires")
                .containsExactly("handlerAdded", "channelRegistered", "bind", "channelActive");
        events.assertAllRanOn(threadOf(boss));
        Await.result("the bind", bound);
    }

    @Test
    @DisplayName("bind() works on the loop too, where the registration is over at once")
    @Contract("B4")
    void bindsFromTheLoop() {
        ChannelFuture bound = onLoop(boss, () -> bind(server(boss)));

        Await.result("the bind", bound);
        assertThat(events).startsWith("handlerAdded", "channelRegistered", "bind");
    }

    @Test
    @DisplayName("bind() needs a group, a channel type and a child handler")
    @Contract("B3")
    void validates() {
        ChannelHandler child = new Witness(events);
        Class<NioServerSocketChannel> type = NioServerSocketChannel.class;

        assertThatIllegalStateException()
                .isThrownBy(() -> bind(new ServerBootstrap().channel(type).childHandler(child)));
        assertThatIllegalStateException()
                .isThrownBy(() -> bind(new ServerBootstrap().group(boss).childHandler(child)));
        assertThatIllegalStateException()
                .isThrownBy(() -> bind(new ServerBootstrap().group(boss).channel(type)));
        Await.result("the bind", bind(server(boss)));
    }

    @Test
    @DisplayName("a port that is taken fails the future, and the server channel is closed")
    @Contract("B5")
    void takenPort() {
        ChannelFuture bound = server(boss).bind(PeerServer.listen().address());

        assertThat(Await.failure("the bind", bound)).isInstanceOf(BindException.class);
        settle(boss);
        assertThat(bound.channel().isOpen())
                .as("the server channel is open; who else would close it?")
                .isFalse();
    }

    @Test
    @DisplayName("a server channel that cannot be made fails the future, with that cause")
    @Contract("B5")
    void creationFails() {
        RuntimeException boom = new IllegalStateException("no descriptors left");
        ServerBootstrap server = new ServerBootstrap()
                .group(boss)
                .childHandler(new Witness(events))
                .channelFactory(() -> {
                    throw boom;
                });

        assertThat(Await.failure("the bind", bind(server))).isSameAs(boom);
    }

    @Test
    @DisplayName("a failed registration fails the future, and nothing is bound")
    @Contract("B5")
    void registrationFails() {
        Logs.expect(RejectedExecutionException.class);

        ChannelFuture bound = bind(server(shutDownGroup()));

        assertThat(Await.failure("the bind", bound)).isInstanceOf(RejectedExecutionException.class);
        awaitClosed("the server channel", bound.channel());
        assertThat(events).doesNotContain("bind");
    }

    @Test
    @DisplayName("a loop that stops between the registration and the bind fails the future")
    @Contract({"B5", "D7"})
    @FailsOnNetty("RejectedExecutionException: event executor terminated")
    void loopStopsInBetween() {
        ServerBootstrap server = server(boss).handler(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRegistered(ChannelHandlerContext ctx) {
                boss.shutdown();
            }
        });

        ChannelFuture bound = onLoop(boss, () -> bind(server));

        Await.done("the future to fail, since the loop has rejected the task that binds", bound);
        assertThat(Await.failure("the bind", bound)).isInstanceOf(RejectedExecutionException.class);
        awaitClosed("the server channel", bound.channel());
    }

    private ServerBootstrap server(EventLoopGroup group) {
        return new ServerBootstrap()
                .group(group)
                .channel(NioServerSocketChannel.class)
                .handler(new Witness(events))
                .childHandler(initializer(child -> {}));
    }

    private static ChannelFuture bind(ServerBootstrap server) {
        return server.bind(Peer.anyPort());
    }
}
