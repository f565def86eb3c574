package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.example.RunningExample.assertSameBytes;
import static mininetty.example.RunningExample.expectReset;
import static mininetty.example.RunningExample.holdNow;
import static mininetty.example.RunningExample.neverUnwritable;
import static mininetty.example.RunningExample.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.channel.SocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Contract;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;

@Step(value = "5.12", title = "Relay pressure and endings")
@NotOnNetty("the example servers")
class Step12ProxyRelayTest {
    private final PeerServer target = PeerServer.listen(RunningExample.SOCKET_BUFFER_BYTES);
    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("a target that does not read holds the client back, and later gets every byte")
    @Contract({"C11", "C18"})
    void pushesBackOnTheClient() {
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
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
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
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
        RunningExample proxy = start(neverUnwritable(ProxyServer.bootstrap(target.address())));
        Peer client = proxy.connect();
        Peer server = target.accept();
        byte[] sent = sendIntoProxy(server, proxy);

        endAndAwaitProxy(server::halfClose, proxy);

        assertSameBytes(client.readToEnd(), sent);
        client.send("thanks");
        server.expect("thanks");
    }

    @Test
    @DisplayName("when the target resets, the client still gets what had arrived, and then a reset")
    @Contract("C13")
    void deliversThenResets() {
        RunningExample proxy = start(neverUnwritable(ProxyServer.bootstrap(target.address())));
        Peer client = proxy.connect();
        Peer server = target.accept();
        byte[] sent = sendIntoProxy(server, proxy);

        endAndAwaitProxy(server::reset, proxy);
        passTheResetDelay(proxy);

        assertThat(proxy.child(0).isOpen())
                .as("the client is connected, while bytes wait for it")
                .isTrue();
        assertSameBytes(client.read(sent.length), sent);
        passTheResetDelay(proxy);
        expectReset(client);
    }

    @Test
    @DisplayName("when the client resets, so does the connection to the target")
    void passesTheClientsResetOn() {
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
        Peer client = proxy.connect();
        Peer server = target.accept();
        client.send("half a request");
        server.expect("half a request");

        client.reset();
        Await.done("the proxy to close the client's channel", proxy.child(0).closeFuture());
        passTheResetDelay(proxy);

        expectReset(server);
    }

    @Test
    @DisplayName("a reset that a write finds first is passed on as a reset too, behind the bytes that came before it")
    @Contract("C15")
    void writeFindsTheReset() {
        assumeTrue(OS.LINUX.isCurrentOs(), "other systems may discard unread bytes at a reset");
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
        Peer client = proxy.connect();
        Peer server = target.accept();
        client.send("hello");
        server.expect("hello");
        SocketChannel toClient = proxy.child(0);
        toClient.config().setAutoRead(false);
        proxy.settle();
        client.send("last words");
        client.reset();
        Await.until("a write to the client to fail", () -> {
            server.send("x");
            proxy.settle();
            return toClient.isOutputShutdown();
        });

        toClient.config().setAutoRead(true);

        server.expect("last words");
        Await.done("the proxy to close the client's channel", toClient.closeFuture());
        passTheResetDelay(proxy);
        expectReset(server);
    }

    @Test
    @DisplayName("a target that answers and closes in the middle of an upload is still heard")
    @Contract("C15")
    void answerDuringUpload() {
        assumeTrue(OS.LINUX.isCurrentOs(), "other systems may discard unread bytes at a reset");
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
        Flooder client = proxy.connectFlooder();
        Peer server = target.accept();
        client.sendUntilPushedBack(noise(50_021), proxy);

        // The proxy finds the answer and the reset together, with a write waiting.
        CountDownLatch release = holdNow(proxy.child(0).eventLoop());
        server.send("too large");
        server.close();
        release.countDown();

        assertThat(client.read(9)).asString(UTF_8).isEqualTo("too large");
    }

    @Test
    @DisplayName("a target that has ended its stream and then refuses bytes causes a reset of the client")
    @Contract("C15")
    void writeFailsAfterTheEnd() {
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
        Peer client = proxy.connect();
        Peer server = target.accept();
        server.send("bye");
        server.close();
        client.expect("bye");
        client.expectEof();

        Await.until("the proxy to give up the client, whose bytes nobody takes", () -> {
            client.send("x");
            passTheResetDelay(proxy);
            return !proxy.child(0).isOpen();
        });
    }

    @Test
    @DisplayName("a client that ends its stream after the target has failed does not cut its own answer short")
    void endAfterFailure() {
        RunningExample proxy = start(neverUnwritable(ProxyServer.bootstrap(target.address())));
        Peer client = proxy.connect();
        Peer server = target.accept();
        byte[] sent = sendIntoProxy(server, proxy);
        endAndAwaitProxy(server::reset, proxy);

        client.halfClose();
        Await.until("the proxy to see the end of the client's stream", proxy.child(0)::isInputShutdown);
        proxy.settle();

        assertSameBytes(client.read(sent.length), sent);
    }

    @Test
    @DisplayName("a target that fails behind its end of stream does not cut the client's last bytes short")
    void failureAfterTheEnd() {
        RunningExample proxy = start(neverUnwritable(ProxyServer.bootstrap(target.address())));
        Peer client = proxy.connect();
        Peer server = target.accept();
        byte[] sent = sendIntoProxy(server, proxy);
        endAndAwaitProxy(server::close, proxy);
        AtomicBoolean drainsAgain = new AtomicBoolean();
        onWriteToClient(proxy, written -> drainsAgain.set(true));

        Await.until("the proxy to find that the target has gone", () -> {
            client.send("x");
            proxy.settle();
            return drainsAgain.get() || !proxy.child(0).isOpen();
        });

        assertSameBytes(client.readToEnd(), sent);
        assertThat(proxy.child(0).isOpen())
                .as("the client's channel is open, until its reset")
                .isTrue();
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
    @DisplayName("a side that was held back is read again when the other side's channel closes with no failed write")
    @Contract("C18")
    void resumesTheSurvivorOfAClose() throws IOException {
        ServerSocketChannel floodingTarget = listenForFlooder();
        RunningExample proxy = proxyTo(floodingTarget);
        proxy.connect();
        Flooder server = acceptFlooder(floodingTarget, proxy);
        proxy.stall(0);
        server.sendUntilPushedBack(noise(50_021), proxy);

        proxy.child(0).close(); // As after a failed read.

        server.send(noise(8 << 20));
    }

    @Test
    @DisplayName("other user events are passed on, and end nothing")
    void ignoresOtherEvents() {
        RunningExample proxy = start(ProxyServer.bootstrap(target.address()));
        Peer client = proxy.connect();
        Peer server = target.accept();
        client.send("one");
        server.expect("one");

        assertThat(proxy.passesOn(0, "news"))
                .as("the event has reached the next handler")
                .isTrue();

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
                "the proxy to write to the client once more, to learn when all has been sent",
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

    private RunningExample start(ServerBootstrap proxy) {
        return new RunningExample(proxy, newGroup("worker", 1, clock));
    }

    private void passTheResetDelay(RunningExample proxy) {
        proxy.settle();
        proxy.settle();
        clock.advance(ProxyServer.RESET_DELAY_MILLIS, MILLISECONDS);
        proxy.settle();
    }

    private RunningExample proxyTo(ServerSocketChannel target) throws IOException {
        return start(ProxyServer.bootstrap((InetSocketAddress) target.getLocalAddress()));
    }
}
