package mininetty.example;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.initializer;
import static mininetty.bootstrap.Wiring.onLoop;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.example.Reconnector.FIRST_DELAY_MILLIS;
import static mininetty.example.Reconnector.STABLE_MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.ConnectException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.bootstrap.Bootstrap;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.channel.EventLoop;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Events;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.loop.Promise;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.17", title = "Reconnect with back-off")
@NotOnNetty("the example client")
class Step17ReconnectorTest {
    private final ManualClock clock = new ManualClock();
    private final EventLoop loop = newGroup("client", 1, clock).next();
    private final PeerServer server = PeerServer.listen();
    private final List<Attempt> attempts = new CopyOnWriteArrayList<>();
    private final Reconnector reconnector = new Reconnector(loop, this::connect);

    @Test
    @DisplayName("it connects at once, and makes no other attempt while the connection lasts")
    void connectsOnce() {
        start();
        establish();

        advance(60_000);

        assertThat(attempts.size()).as("the number of attempts").isEqualTo(1);
    }

    @Test
    @DisplayName("after each failed attempt the wait doubles, up to MAX_DELAY_MILLIS, and stays there")
    void backsOff() {
        start();

        for (long wait : List.of(100L, 200L, 400L, 800L, 1600L, 3200L, 6400L)) {
            refuse();
            expectAttemptAfter(wait);
        }
        for (int i = 0; i < 64; i++) {
            refuse();
            expectAttemptAfter(10_000);
        }
    }

    @Test
    @DisplayName("a connection that ends too soon counts as a failed attempt")
    void backsOffFromShortConnections() {
        start();
        refuse();
        expectAttemptAfter(100);

        stayConnectedFor(STABLE_MILLIS - 1);

        expectAttemptAfter(200);
    }

    @Test
    @DisplayName("after a stable connection, the waits start again from the shortest")
    void startsAgain() {
        start();
        refuse();
        expectAttemptAfter(100);

        stayConnectedFor(STABLE_MILLIS);

        expectAttemptAfter(100);
        refuse();
        expectAttemptAfter(200);
    }

    @Test
    @DisplayName("the time that an attempt takes does not count as time connected")
    void slowAttemptIsNotStable() {
        start();
        refuse();
        expectAttemptAfter(100);

        advance(STABLE_MILLIS);
        refuse();
        expectAttemptAfter(200);
        advance(STABLE_MILLIS);
        stayConnectedFor(0);
        expectAttemptAfter(400);
    }

    @Test
    @DisplayName("an attempt that fails before it has a socket is repeated too")
    void survivesALackOfSockets() {
        Events tries = new Events();
        Bootstrap broken = new Bootstrap()
                .group(loop)
                .handler(initializer(unused -> {}))
                .channelFactory(() -> {
                    tries.add("try");
                    throw new IllegalStateException("too many open files");
                });
        loop.execute(new Reconnector(loop, () -> broken.connect(server.address()))::start);

        advance(FIRST_DELAY_MILLIS);

        assertThat(tries).as("the attempts in the first 100 ms").hasSize(2);
    }

    @Test
    @DisplayName("close() ends the connection, and no attempt follows")
    void closesTheConnection() {
        start();
        Peer peer = establish();

        closeForGood();

        peer.expectEof();
    }

    @Test
    @DisplayName("close() ends an attempt that is under way")
    void closesAnAttempt() {
        start();

        closeForGood();
    }

    @Test
    @DisplayName("close() during a wait stops the next attempt")
    void closesDuringAWait() {
        start();
        refuse();

        closeForGood();
    }

    @Test
    @DisplayName("close() works before start(), and twice")
    void closesAtAnyTime() {
        closeForGood();
        closeForGood();
        start();

        assertThat(attempts.size()).as("the number of attempts after close()").isZero();
    }

    @Test
    @DisplayName("a loop that shuts down ends it, without an exception")
    void stopsWithItsLoop() {
        start();
        establish();

        loop.shutdown();

        Await.result("the loop to end", loop.terminationFuture());
        assertThat(attempts.size()).as("the number of attempts").isEqualTo(1);
    }

    private void start() {
        Await.result("start() to return", loop.submit(reconnector::start));
        settle(loop);
    }

    private void closeForGood() {
        int before = attempts.size();
        Await.result("the future of close()", onLoop(loop, reconnector::close));
        assertThat(attempts.stream()
                        .anyMatch(attempt -> attempt.future.channel().isOpen()))
                .as("a channel is open after close()")
                .isFalse();
        advance(60_000);
        assertThat(attempts.size() - before)
                .as("the number of attempts after close()")
                .isZero();
    }

    private void expectAttemptAfter(long millis) {
        int before = attempts.size();
        advance(millis - 1);
        assertThat(attempts.size())
                .withFailMessage("Attempt %d came too soon: the wait before it should be %d ms.", before + 1, millis)
                .isEqualTo(before);
        advance(1);
        assertThat(attempts.size() - before)
                .as("the number of new attempts, %d ms after attempt %d has ended", millis, before)
                .isEqualTo(1);
    }

    private void refuse() {
        latest().outcome.setFailure(new ConnectException("Connection refused"));
        Await.done("the refused channel to close", latest().future.channel().closeFuture());
    }

    private Peer establish() {
        latest().outcome.setSuccess(null);
        Await.result("the connect", latest().future);
        return server.accept();
    }

    private void stayConnectedFor(long millis) {
        Peer peer = establish();
        advance(millis);
        peer.close();
        Await.done("the client to notice the close", latest().future.channel().closeFuture());
    }

    private Attempt latest() {
        assertThat(attempts.size()).as("the number of attempts so far").isPositive();
        return attempts.get(attempts.size() - 1);
    }

    private void advance(long millis) {
        settle(loop);
        clock.advance(millis, MILLISECONDS);
        settle(loop);
    }

    /** A connect that goes ahead, or fails, when the test completes the outcome. */
    private record Attempt(ChannelFuture future, Promise<Void> outcome) {}

    private ChannelFuture connect() {
        Promise<Void> outcome = loop.newPromise();
        ChannelFuture future = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new ChannelOutboundHandlerAdapter() {
                    @Override
                    public void connect(
                            ChannelHandlerContext ctx,
                            SocketAddress remote,
                            SocketAddress local,
                            ChannelPromise promise) {
                        ctx.channel()
                                .closeFuture()
                                .addListener(closed -> promise.tryFailure(new ClosedChannelException()));
                        outcome.addListener(done -> {
                            if (done.isSuccess()) {
                                ctx.connect(remote, local, promise);
                            } else {
                                promise.tryFailure(done.cause());
                            }
                        });
                    }
                })
                .connect(server.address());
        attempts.add(new Attempt(future, outcome));
        return future;
    }
}
