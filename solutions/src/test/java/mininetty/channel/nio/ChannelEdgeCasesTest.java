package mininetty.channel.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.textOf;
import static mininetty.channel.nio.ChannelFixtures.wrap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOption;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Logs;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import mininetty.loop.BlockingOperationException;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** What the given code does with requests that come too early, too late or twice. */
@Supervised
class ChannelEdgeCasesTest extends ConnectionStory {

    @Test
    @DisplayName("a ready channel is not read if another handler has just turned its auto-read off")
    @Contract("C18")
    void autoReadOffAfterTheSelect() {
        PeerServer server = PeerServer.listen();
        Channel other = registered(loop, wrap(dial(server)));
        register();
        handler.on("channelRead", () -> other.config().setAutoRead(false));
        recorderOf(other).on("channelRead", () -> channel.config().setAutoRead(false));

        CountDownLatch busy = hold(loop);
        peer.send("one");
        server.accept().send("other");
        busy.countDown();

        Await.until(
                "a read",
                () -> !channel.config().isAutoRead() || !other.config().isAutoRead());
        settle(loop);
        assertThat(handler.messages.size() + recorderOf(other).messages.size()).isEqualTo(1);
    }

    @Test
    @DisplayName("an empty write that was never flushed fails at close, like any other")
    @Contract("C13")
    void emptyWriteAtClose() {
        register();
        ChannelFuture empty = write("");

        channel.close();

        assertThat(Await.failure("the write", empty)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("a write sends position to limit and moves neither, whatever its owner does to them later")
    @Contract("C8")
    void leavesTheBufferAlone() {
        register();
        ByteBuffer shared = ByteBuffer.wrap("[hello]".getBytes(UTF_8), 1, 5);

        Await.result("the write", channel.writeAndFlush(shared));
        assertThat(textOf(shared)).isEqualTo("hello");
        onLoop(loop, () -> {
            channel.write(shared);
            shared.limit(0);
            channel.flush();
        });

        peer.expect("hellohello");
    }

    @Test
    @DisplayName("thousands of small writes, direct and read-only ones too, arrive in order")
    @Contract("C8")
    void manySmallWrites() {
        register();
        ByteBuffer direct = ByteBuffer.allocateDirect(1).put((byte) 'd').flip();
        ByteBuffer readOnly = ByteBuffer.wrap(new byte[] {'r'}).asReadOnlyBuffer();

        onLoop(loop, () -> {
            for (int i = 0; i < 2000; i++) {
                channel.write(direct);
                channel.write(readOnly);
            }
            channel.flush();
        });

        peer.expect("dr".repeat(2000));
    }

    @Test
    @DisplayName("a connect may choose its local address, and the addresses outlive the close")
    void addresses() {
        PeerServer server = PeerServer.listen();
        Channel client = registered(loop, newClient());

        Await.result("connect", client.connect(server.address(), Peer.anyPort()));
        Await.result("close", client.close());

        assertThat(client.remoteAddress()).isEqualTo(server.address());
        assertThat(client.localAddress()).isEqualTo(server.accept().socket().getRemoteSocketAddress());
    }

    @Test
    @DisplayName("a server channel can neither write nor connect")
    @Contract("C14")
    void serverChannelLimits() {
        Channel serverChannel = listening(loop, newServerChannel());

        for (ChannelFuture each :
                List.of(serverChannel.write(bytes("x")), serverChannel.connect(serverChannel.localAddress()))) {
            assertThat(Await.failure("the request", each)).isInstanceOf(UnsupportedOperationException.class);
        }
    }

    @Test
    @DisplayName("a channel can be closed while it is without a loop")
    @Contract("C19")
    void closeAfterDeregister() {
        register();
        Await.result("deregister", channel.deregister());

        Await.result("close", channel.close());

        events.await("handlerRemoved");
        assertThat(events).containsExactly("channelUnregistered", "channelInactive", "handlerRemoved");
        peer.expectEof();
    }

    @Test
    @DisplayName("an abrupt shutdown closes the channels too, with their events")
    @Contract("C20")
    void abruptShutdown() {
        register();

        loop.shutdownNow();

        Await.result("the loop to end", loop.terminationFuture());
        assertThat(events).containsExactly("channelInactive", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("a peer that never reads holds a shutdown up until its timeout, and the write fails")
    @Contract("D23")
    void shutdownTimesOut() {
        register();
        ChannelFuture stuck = channel.writeAndFlush(bytes(tooMuchForTheSocket()));

        Await.result("the loop to end", loop.shutdownGracefully(0, 50, MILLISECONDS));

        assertThat(stuck.cause()).isInstanceOf(ClosedChannelException.class);
        assertThat(events).endsWith("channelInactive", "channelUnregistered", "handlerRemoved");
    }

    @Test
    @DisplayName("a connect to the wildcard address goes to loopback")
    void connectsToAnyAddress() {
        PeerServer server = PeerServer.listen();
        Channel client = registered(loop, newClient());

        Await.result(
                "connect", client.connect(new InetSocketAddress(server.address().getPort())));

        assertThat(client.remoteAddress()).isEqualTo(server.address());
    }

    @Test
    @DisplayName("a connection that the peer has reset ignores an option that the system refuses, as macOS does")
    void optionAfterAReset() throws IOException {
        NetworkChannel refusing = mock(NetworkChannel.class);
        when(refusing.supportedOptions()).thenReturn(socket.supportedOptions());
        when(refusing.setOption(any(), any())).thenThrow(new SocketException("Invalid argument"));
        Channel reset = new NioSocketChannel(null, ChannelFixtures::newPipeline, socket) {
            @Override
            protected NetworkChannel socketForOptions() {
                return refusing;
            }
        };

        assertThat(reset.config().setOption(ChannelOption.SO_SNDBUF, 1024)).isTrue();

        socket.close();
        assertThatThrownBy(() -> reset.config().setOption(ChannelOption.SO_SNDBUF, 1024))
                .hasMessageContaining("SO_SNDBUF");
    }

    @Test
    @DisplayName("waiting for a channel's future on its own loop is refused")
    @Contract("F5")
    void noWaitingOnTheLoop() {
        register();

        onLoop(
                loop,
                () -> assertThatThrownBy(channel.closeFuture()::sync).isInstanceOf(BlockingOperationException.class));
    }

    @Test
    @DisplayName("a loop that cannot start its thread fails the registration and closes the channel")
    @Contract("D7")
    void noThread() {
        Error noThread = new Error("unable to create native thread");
        TrackedThreads threads = new TrackedThreads("nio");
        AtomicBoolean atTheLimit = new AtomicBoolean(true);
        ThreadFactory limited = task -> {
            if (atTheLimit.getAndSet(false)) {
                throw noThread;
            }
            return threads.newThread(task);
        };
        NioEventLoopGroup group = ChannelFixtures.stopAfterTest(new NioEventLoopGroup(1, limited), threads);
        NioSocketChannel client = ChannelFixtures.newClient();

        assertThat(Await.failure("the register future", group.register(client))).hasCause(noThread);
        assertThat(client.isOpen()).as("isOpen()").isFalse();
    }

    @Test
    @DisplayName("what waits for the next select, such as a closeFuture, runs even if the selector has failed")
    @Contract("D4")
    void noNextSelect() {
        WatchedSelector selector = new WatchedSelector();
        NioEventLoop doomed = Seams.loopOn(System::nanoTime, selector);
        IOException broken = Logs.expect(new IOException("broken selector"));
        CountDownLatch ran = new CountDownLatch(1);

        doomed.execute(() -> {
            selector.failure = broken;
            doomed.runAfterNextSelect(ran::countDown);
        });

        Await.latch("the task that waited for a select", ran);
    }
}
