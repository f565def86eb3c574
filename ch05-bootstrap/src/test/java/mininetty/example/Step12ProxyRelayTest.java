package mininetty.example;

import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.example.RunningExample.assertSameBytes;
import static mininetty.example.RunningExample.neverUnwritable;
import static mininetty.example.RunningExample.noise;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.channel.SocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.12", title = "Relay pressure and endings")
@NotOnNetty("the example servers")
class Step12ProxyRelayTest {
    private final PeerServer target = PeerServer.listen(RunningExample.SOCKET_BUFFER_BYTES);

    @Test
    @DisplayName("a target that does not read holds the client back, and later gets every byte")
    @Contract({"C11", "C18"})
    void pushesBackOnTheClient() {
        RunningExample proxy = new RunningExample(ProxyServer.bootstrap(target.address()));
        Flooder client = proxy.connectFlooder();
        Peer server = target.accept();

        int sent = client.sendUntilPushedBack(noise(50_021), proxy);

        assertSameBytes(server.read(sent), client.sentBytes(sent));
    }

    @Test
    @DisplayName("a client that does not read holds the target back, and later gets every byte")
    @Contract({"C11", "C18"})
    void pushesBackOnTheTarget() throws IOException {
        ServerSocketChannel floodingTarget = listenForFlooder();
        RunningExample proxy = proxyTo(floodingTarget);
        Peer client = proxy.connect();
        Flooder server = acceptFlooder(floodingTarget, proxy);

        int sent = server.sendUntilPushedBack(noise(50_021), proxy);

        assertSameBytes(client.read(sent), server.sentBytes(sent));
    }

    @Test
    @DisplayName("a half-close is passed on, the other direction still works, and after both the proxy closes")
    @Contract("C17")
    void passesHalfCloseOn() {
        RunningExample proxy = new RunningExample(ProxyServer.bootstrap(target.address()));
        Peer client = proxy.connect();
        Peer server = target.accept();

        client.send("question");
        client.halfClose();
        server.expect("question");
        server.expectEof();
        server.send("answer");
        client.expect("answer");
        server.halfClose();

        client.expectEof();
        awaitClosed("the proxy's end, with both directions over,", proxy.child(0));
    }

    @Test
    @DisplayName("the end of the stream waits behind the bytes that are still owed")
    @Contract("C17")
    void halfCloseComesLast() {
        RunningExample proxy = new RunningExample(neverUnwritable(ProxyServer.bootstrap(target.address())));
        Peer client = proxy.connect();
        Peer server = target.accept();
        byte[] sent = sendIntoProxy(server, proxy);

        endAndAwaitProxy(server::halfClose, proxy);

        assertSameBytes(client.readToEnd(), sent);
        client.send("thanks");
        server.expect("thanks");
    }

    @Test
    @DisplayName("when one side breaks, the other still gets what had arrived, and is then closed")
    @Contract("C13")
    void deliversThenCloses() {
        RunningExample proxy = new RunningExample(neverUnwritable(ProxyServer.bootstrap(target.address())));
        Peer client = proxy.connect();
        Peer server = target.accept();
        byte[] sent = sendIntoProxy(server, proxy);

        endAndAwaitProxy(server::reset, proxy);

        assertSameBytes(client.readToEnd(), sent);
        awaitClosed("the client's connection", proxy.child(0));
    }

    @Test
    @DisplayName("a side that was held back is read again when the other side breaks")
    @Contract("C18")
    void neverLeavesTheSurvivorStuck() throws IOException {
        ServerSocketChannel floodingTarget = listenForFlooder();
        RunningExample proxy = proxyTo(floodingTarget);
        Flooder client = proxy.connectFlooder();
        Flooder server = acceptFlooder(floodingTarget, proxy);
        proxy.stall(0);
        server.sendUntilPushedBack(noise(50_021), proxy);
        client.sendUntilPushedBack(noise(50_021), proxy);

        server.reset();

        SocketChannel toClient = proxy.child(0);
        Await.until(
                "the proxy to read from the client, which is stuck in a write and will not read before that is over",
                () -> toClient.config().isAutoRead() || !toClient.isOpen());
        if (toClient.isOpen()) {
            client.finish();
            Await.until("the proxy to read all that the client has sent", toClient::isInputShutdown);
        }
    }

    @Test
    @DisplayName("other user events end nothing")
    void ignoresOtherEvents() {
        RunningExample proxy = new RunningExample(ProxyServer.bootstrap(target.address()));
        Peer client = proxy.connect();
        Peer server = target.accept();
        client.send("one");
        server.expect("one");

        proxy.child(0).pipeline().fireUserEventTriggered("news");
        proxy.settle();

        client.send("two");
        server.expect("two");
    }

    /** Has the target send more than the client's socket can hold, and waits until the proxy has read it all. */
    private static byte[] sendIntoProxy(Peer server, RunningExample proxy) {
        AtomicLong passedOn = new AtomicLong();
        onWriteToClient(proxy, written -> passedOn.addAndGet(written.remaining()));
        byte[] bytes = noise(1 << 20);
        server.send(bytes);
        Await.until("the proxy to read all that the target has sent", () -> passedOn.get() == bytes.length);
        return bytes;
    }

    /** Waits for the proxy to act on the target's end. A client that read sooner might leave it nothing to owe. */
    private static void endAndAwaitProxy(Runnable ending, RunningExample proxy) {
        AtomicBoolean draining = new AtomicBoolean();
        onWriteToClient(proxy, written -> draining.set(true));
        ending.run();
        Await.until(
                "the proxy to call drainPeer, now that the target has ended",
                () -> draining.get() || proxy.child(0).isOutputShutdown());
        proxy.settle();
    }

    private static void onWriteToClient(RunningExample proxy, Consumer<ByteBuffer> action) {
        proxy.child(0).pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                action.accept((ByteBuffer) message);
                ctx.write(message, promise);
            }
        });
    }

    private static Flooder acceptFlooder(ServerSocketChannel target, RunningExample proxy) {
        return Flooder.accept(target, () -> !proxy.child(0).isWritable());
    }

    private static ServerSocketChannel listenForFlooder() throws IOException {
        return Cleanup.closeAfterTest(ServerSocketChannel.open()).bind(Peer.anyPort());
    }

    private static RunningExample proxyTo(ServerSocketChannel target) throws IOException {
        return new RunningExample(ProxyServer.bootstrap((InetSocketAddress) target.getLocalAddress()));
    }
}
