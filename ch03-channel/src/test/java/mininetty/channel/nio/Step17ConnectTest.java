package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.newStalledClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.BindException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOption;
import mininetty.channel.ChannelPromise;
import mininetty.channel.ConnectTimeoutException;
import mininetty.channel.DefaultChannelPromise;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.17", title = "Connect")
class Step17ConnectTest {
    private final EventLoop loop = newLoop();
    private final PeerServer server = PeerServer.listen();

    private static void assertCloses(Channel client) {
        Await.done("the channel to close", client.closeFuture());
        recorderOf(client).events.await("channelUnregistered");
        assertThat(recorderOf(client).events).doesNotContain("channelActive", "exceptionCaught");
    }

    @Test
    @DisplayName("a client connects, and can then write and read")
    @Contract("C16")
    void connects() {
        Channel client = registered(loop, newClient());

        Await.result("the connect future", client.connect(server.address()));

        Peer peer = server.accept();
        client.writeAndFlush(bytes("ping"));
        peer.expect("ping");
        peer.send("pong");
        recorderOf(client).expectText("pong");
    }

    @Test
    @DisplayName("the connect promise completes before channelActive")
    @Contract({"C5", "C6"})
    void promiseFirst() {
        assertPromiseFirst(registered(loop, newClient()));
    }

    @Test
    @DisplayName("a connect that succeeds at once gives the same events")
    @Contract("C6")
    @NotOnNetty("a connect that succeeds at once")
    void atOnce() {
        assertPromiseFirst(registered(loop, Seams.instantClient(() -> {})));
    }

    private void assertPromiseFirst(Channel client) {
        Recorder handler = recorderOf(client);

        client.connect(server.address(), handler.promise(client, "connected"));

        handler.events.await("channelActive");
        assertThat(handler.events).containsExactly("handlerAdded", "channelRegistered", "connected", "channelActive");
    }

    @Test
    @DisplayName("the loop sleeps once the client is connected")
    @Contract("C1")
    void idles() {
        Channel client = registered(loop, newClient());

        Await.result("the connect future", client.connect(server.address()));

        Cpu.assertIdle(threadOf(loop));
    }

    @Test
    @DisplayName("a refusal fails the future with ConnectException and closes the channel")
    @Contract("C16")
    void refused() {
        Channel client = registered(loop, newClient());

        Throwable cause = Await.failure("the connect future", client.connect(Peer.refusingAddress()));

        assertThat(cause).isInstanceOf(ConnectException.class).isNotInstanceOf(ConnectTimeoutException.class);
        assertCloses(client);
    }

    @Test
    @DisplayName("an address that is not resolved fails the connect and closes the channel")
    @Contract("C16")
    void unresolved() {
        Channel client = registered(loop, newClient());

        ChannelFuture connecting = client.connect(InetSocketAddress.createUnresolved("localhost", 1));

        assertThat(Await.failure("connect", connecting)).isInstanceOf(UnresolvedAddressException.class);
        Await.done("closeFuture", client.closeFuture());
    }

    @Test
    @DisplayName("a connect may choose its local address")
    @Contract("C16")
    @NotOnNetty("the exception as the JDK throws it; Netty wraps it")
    void localAddress() {
        Channel client = registered(loop, newClient());

        Throwable cause = Await.failure(
                "a connect from an address that is taken",
                client.connect(server.address(), PeerServer.listen().address()));

        assertThat(cause).isInstanceOf(BindException.class);
        assertCloses(client);
    }

    @Test
    @DisplayName("silence fails the future with ConnectTimeoutException and closes the channel")
    @Contract("C16")
    void timesOut() {
        Channel client = registered(loop, newStalledClient());
        client.config().setOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, 1);

        Throwable cause = Await.failure("the connect future", client.connect(server.address()));

        assertThat(cause).isInstanceOf(ConnectTimeoutException.class);
        assertCloses(client);
    }

    @Test
    @DisplayName("the timeout is 30 seconds by default, and 0 means none")
    @Contract("C16")
    @NotOnNetty("a clock to move")
    void whenItTimesOut() {
        ManualClock clock = new ManualClock();
        EventLoop timed = Seams.loopOn(clock);
        ChannelFuture usual = registered(timed, newStalledClient()).connect(server.address());
        Channel patient = registered(timed, newStalledClient());
        patient.config().setConnectTimeoutMillis(0);
        ChannelFuture unlimited = patient.connect(server.address());
        settle(timed);

        clock.advance(29_999, MILLISECONDS);
        settle(timed);
        settle(timed);
        assertThat(usual.isDone()).as("done, a millisecond before the timeout").isFalse();

        clock.advance(1, MILLISECONDS);
        settle(timed);
        assertThat(Await.failure("a connect of 30 seconds", usual)).isInstanceOf(ConnectTimeoutException.class);
        assertThat(unlimited.isDone()).as("done, with a timeout of 0").isFalse();
    }

    @Test
    @DisplayName("success cancels the timeout")
    @Contract("C16")
    @NotOnNetty("a clock to move")
    void successCancelsTheTimer() {
        ManualClock clock = new ManualClock();
        Seams.ClockedLoop timed = Seams.loopOn(clock);
        Channel client = connectedLate(timed);
        settle(timed);

        assertThat(Await.result("a task", timed.submit(timed::hasTimers)))
                .as("a timer is still waiting, after the connect has succeeded")
                .isFalse();
        clock.advance(1, HOURS);
        settle(timed);
        assertThat(client.isOpen()).as("isOpen(), an hour later").isTrue();
    }

    @Test
    @DisplayName("a close cancels the timeout too")
    @Contract("C16")
    @NotOnNetty("a look at the loop's timers")
    void closeCancelsTheTimer() {
        Seams.ClockedLoop timed = Seams.loopOn(new ManualClock());
        Channel client = registered(timed, newStalledClient());
        client.connect(server.address());

        Await.result("the close future", client.close());
        settle(timed);

        assertThat(Await.result("a task", timed.submit(timed::hasTimers)))
                .as("a timer is still waiting, after the channel has closed")
                .isFalse();
    }

    @Test
    @DisplayName("cancelling the future closes the channel, on its loop")
    @Contract({"C4", "C16"})
    void cancelHops() {
        Channel client = registered(loop, newStalledClient());
        ChannelFuture connecting = client.connect(server.address());
        settle(loop);
        CountDownLatch busy = hold(loop);

        assertThat(connecting.cancel(false)).as("cancel()").isTrue();
        assertThat(client.isOpen())
                .as("isOpen(), while the loop is busy with another task")
                .isTrue();
        busy.countDown();

        assertCloses(client);
    }

    @Test
    @DisplayName("the close hops to the channel's loop, even if the promise notifies its listeners on another")
    @Contract({"C4", "C16"})
    @NotOnNetty("a promise with an executor of its own")
    void promiseOfAnotherLoop() {
        Channel client = registered(loop, newStalledClient());
        EventLoop other = newLoop();
        ChannelFuture connecting = client.connect(server.address(), new DefaultChannelPromise(client, other));
        settle(loop);
        CountDownLatch busy = hold(loop);

        connecting.cancel(false);
        settle(other);
        assertThat(client.isOpen())
                .as("isOpen(), while the channel's loop is busy with another task")
                .isTrue();
        busy.countDown();

        assertCloses(client);
    }

    @Test
    @DisplayName("success ends the wait for OP_CONNECT")
    @Contract("C1")
    @NotOnNetty("looking at a channel's interest")
    void successEndsTheInterest() {
        NioSocketChannel client = connectedLate(loop);

        assertThat(Await.result("a task", loop.submit(() -> client.hasInterest(SelectionKey.OP_CONNECT))))
                .as("OP_CONNECT, on a connected socket")
                .isFalse();
    }

    /** Some systems connect at once on loopback. This client has had to wait, on any system. */
    @NotOnNetty
    private NioSocketChannel connectedLate(EventLoop owner) {
        NioSocketChannel client = registered(owner, Seams.lateClient());
        ChannelPromise promise = client.newPromise();
        onLoop(owner, () -> {
            client.connect(server.address(), promise);
            client.connectReady();
        });
        Await.result("the connect future", promise);
        return client;
    }

    @Test
    @DisplayName("a connect that is cancelled just as it succeeds fires no channelActive")
    @Contract({"C16", "D13"})
    @NotOnNetty("a connect that succeeds at once")
    void cancelledTooLate() {
        CompletableFuture<ChannelPromise> promise = new CompletableFuture<>();
        Channel client = registered(
                loop,
                Seams.instantClient(
                        () -> Seams.onAnotherThread(() -> promise.join().cancel(false))));
        promise.complete(client.newPromise());

        client.connect(server.address(), promise.join());

        assertCloses(client);
    }

    @Test
    @DisplayName("closing first fails the future with ClosedChannelException")
    @Contract("C16")
    void closedFirst() {
        Channel client = registered(loop, newStalledClient());
        ChannelFuture connecting = client.connect(server.address());

        client.close();

        assertThat(Await.failure("the connect future", connecting)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("a false alarm from the selector leaves the connect under way")
    @Contract("C16")
    @NotOnNetty("a false alarm from the selector")
    void notYet() {
        NioSocketChannel client = registered(loop, newStalledClient());
        ChannelFuture connecting = client.connect(server.address());

        onLoop(loop, client::connectReady);

        assertThat(connecting.isDone())
                .as("done, when finishConnect() has said false")
                .isFalse();
    }
}
