package mininetty.channel.nio;

import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.6", title = "Selection keys")
class Step06SelectionKeysTest extends ConnectionStory {
    private final Recorder notes = new Recorder();

    @Test
    @DisplayName("the socket gets a key from the loop's selector, with the channel attached")
    @Contract("C4")
    @NotOnNetty("access to the selector")
    void getsAKey() {
        channel.config().setAutoRead(false);
        register();

        SelectionKey key = socket.keyFor(loop.selector());
        assertThat(key).as("the socket's key").isNotNull();
        assertThat(key.attachment()).as("the key's attachment").isSameAs(channel);
        assertThat(key.interestOps())
                .as("the interest of a channel that waits for nothing")
                .isZero();
    }

    @Test
    @DisplayName("what the channel was waiting for is carried over to its key")
    @Contract("C19")
    @NotOnNetty("access to the selector")
    void keepsItsInterest() {
        channel.config().setAutoRead(false);
        channel.setInterest(SelectionKey.OP_READ, true);

        register();

        assertThat(socket.keyFor(loop.selector()).interestOps())
                .as("the key's interest, when the channel wanted OP_READ before it registered")
                .isEqualTo(SelectionKey.OP_READ);
        onLoop(loop, () -> channel.setInterest(SelectionKey.OP_READ, false));
        assertThat(socket.keyFor(loop.selector()).interestOps())
                .as("the key's interest after a later change (does the channel know its key?)")
                .isZero();
    }

    @Test
    @DisplayName("setInterest() changes one operation, and leaves the others as they are")
    @NotOnNetty("access to the selector")
    void oneBit() {
        register();
        SelectionKey key = socket.keyFor(loop.selector());

        onLoop(loop, () -> {
            channel.setInterest(OP_WRITE, true);
            channel.setInterest(OP_WRITE, true);
            assertThat(key.interestOps())
                    .as("the interest after adding OP_WRITE (4) to OP_READ (1), twice")
                    .isEqualTo(OP_READ | OP_WRITE);
            channel.setInterest(OP_WRITE, false);
            channel.setInterest(OP_WRITE, false);
            assertThat(key.interestOps())
                    .as("the interest after removing OP_WRITE (4) again, twice")
                    .isEqualTo(OP_READ);
        });
    }

    @Test
    @DisplayName("setInterest() works on a channel whose key has been cancelled")
    @NotOnNetty("access to the selector")
    void cancelledKey() {
        register();

        onLoop(loop, () -> {
            socket.keyFor(loop.selector()).cancel();
            channel.setInterest(OP_WRITE, true);
            assertThat(channel.hasInterest(OP_WRITE))
                    .as("hasInterest(OP_WRITE)")
                    .isTrue();
        });
    }

    @Test
    @DisplayName("a socket that the selector refuses fails the future, and no event fires")
    @Contract("C4")
    void refused() throws IOException {
        socket.close();

        Throwable cause = Await.failure("registering a closed socket", loop.register(channel));

        assertThat(cause).isInstanceOf(ClosedChannelException.class);
        settle(loop);
        assertThat(channel.isRegistered()).as("isRegistered()").isFalse();
        assertThat(events).isEmpty();
    }

    @Test
    @DisplayName("a channel whose socket was refused is closed, since no loop will ever do that")
    @Contract({"C4", "D7"})
    @FailsOnNetty("closeFuture")
    void refusedIsClosed() throws IOException {
        socket.close();

        loop.register(channel);

        Await.done("closeFuture", channel.closeFuture());
    }

    @Test
    @DisplayName("a key that is ready to read gets readReady, and later selects do not serve it again")
    @Contract("C1")
    @NotOnNetty("watching the calls to a channel")
    void readable() {
        NioSocketChannel watched = registered(loop, Seams.notingReadiness(socket, notes));

        assertServed(watched, OP_READ, () -> peer.send("hello"), "a connection", "OP_READ", "readReady");

        settle(loop);
        assertThat(notes.events)
                .as("the calls for one ready key (a key stays in selectedKeys() until it is removed)")
                .containsExactly("readReady");
    }

    @Test
    @DisplayName("a key that is ready to accept gets readReady too")
    @NotOnNetty("watching the calls to a channel")
    void acceptable() {
        NioServerSocketChannel watched = listening(loop, new NioServerSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            void readReady() {
                setInterest(OP_ACCEPT, false);
                notes.record("readReady");
            }
        });
        settle(loop);

        assertServed(
                watched,
                OP_ACCEPT,
                () -> Peer.connect(watched.localAddress()),
                "a server channel",
                "OP_ACCEPT",
                "readReady");
    }

    @Test
    @DisplayName("a key that is ready to write gets writeReady")
    @NotOnNetty("watching the calls to a channel")
    void writable() {
        NioSocketChannel watched = registered(loop, Seams.notingReadiness(socket, notes));

        assertServed(watched, OP_WRITE, () -> {}, "a connection", "OP_WRITE", "writeReady");
    }

    @Test
    @DisplayName("a key whose connect has ended gets connectReady")
    @NotOnNetty("watching the calls to a channel")
    void connectable() throws IOException {
        java.nio.channels.SocketChannel connecting = java.nio.channels.SocketChannel.open();
        NioSocketChannel watched = registered(loop, Seams.notingReadiness(connecting, notes));
        assumeFalse(connecting.connect(PeerServer.listen().address()), "this system connects at once");

        assertServed(watched, OP_CONNECT, () -> {}, "a client", "OP_CONNECT", "connectReady");
    }

    /** Makes the socket ready while the loop is busy, and gives the loop one whole pass to serve it. */
    @NotOnNetty
    private void assertServed(
            AbstractNioChannel watched, int op, Runnable makeReady, String who, String opName, String call) {
        onLoop(loop, () -> {
            watched.setInterest(op, true);
            makeReady.run();
            Seams.awaitReady(watched, op);
        });
        settle(loop);

        assertThat(notes.events)
                .withFailMessage(
                        "The key of %s is ready for %s in every select, but the channel never gets %s()",
                        who, opName, call)
                .contains(call);
        assertThat(notes.events)
                .as("the calls for a key that is ready only for " + opName)
                .containsOnly(call);
    }

    @Test
    @DisplayName("a key that is ready to write and to read gets both calls, writing first")
    @NotOnNetty("watching the calls to a channel")
    void writeBeforeRead() {

        readyToWriteAndRead();

        notes.events.awaitSize(2);
        assertThat(notes.events).containsExactly("writeReady", "readReady");
    }

    @Test
    @DisplayName("a channel that closes in one call gets no more calls")
    @NotOnNetty("watching the calls to a channel")
    void closedBetweenCalls() {
        CountDownLatch busy = hold(loop);
        Channel watched = readyToWriteAndRead();
        notes.on("writeReady", watched.unsafe()::closeForcibly);
        busy.countDown();

        notes.events.await("writeReady");
        settle(loop);
        assertThat(notes.events).containsExactly("writeReady");
    }

    @Test
    @DisplayName("of two keys from one select, the second is not asked once its channel has closed")
    @Contract("C1")
    @NotOnNetty("watching the calls to a channel")
    void closedBeforeItsTurn() {
        CountDownLatch busy = hold(loop);
        List<Channel> both = List.of(readyToWriteAndRead(), readyToWriteAndRead());
        notes.on("writeReady", () -> both.forEach(each -> each.unsafe().closeForcibly()));

        busy.countDown();

        notes.events.await("writeReady");
        settle(loop);
        assertThat(notes.events).containsExactly("writeReady");
    }

    @NotOnNetty
    private Channel readyToWriteAndRead() {
        PeerServer server = PeerServer.listen();
        java.nio.channels.SocketChannel connected = dial(server);
        server.accept().send("hello");
        Await.until(
                "the bytes to arrive",
                () -> Await.call(
                                "available()",
                                () -> connected.socket().getInputStream().available())
                        > 0);
        NioSocketChannel watched = Seams.notingReadiness(connected, notes);
        watched.setInterest(SelectionKey.OP_WRITE, true);
        loop.register(watched);
        return watched;
    }

    @Test
    @DisplayName("a selector that reports reading and writing separately, as on macOS, leads to the same two calls")
    @NotOnNetty("a selector that reports what the test says")
    void twoEvents() {
        WatchedSelector selector = new WatchedSelector();
        NioEventLoop splitting = Seams.loopOn(System::nanoTime, selector);

        onLoop(splitting, () -> selector.reportTwoEvents(Seams.notingReadiness(socket, notes)));
        settle(splitting);

        assertThat(notes.events)
                .as(
                        "the calls for one key; select(Consumer) passes on each event alone, and selectedKeys() merges them")
                .containsExactly("writeReady", "readReady");
    }

    @Test
    @DisplayName("a channel that throws, even an Error, is closed, and the loop goes on serving the others")
    @Contract("C1")
    @NotOnNetty("watching the calls to a channel")
    void oneBadChannel() {
        Error boom = Logs.expect(new Error("boom"));
        notes.once("writeReady", () -> {
            throw boom;
        });
        CountDownLatch busy = hold(loop);
        List<Channel> both = List.of(readyToWriteAndRead(), readyToWriteAndRead());

        busy.countDown();

        Logs.awaitLogged(boom);
        assertThat(loop.isShuttingDown())
                .as("whether one channel's Error has ended the whole loop")
                .isFalse();
        settle(loop);
        assertThat(both)
                .as("the two channels, of which the one that threw must be closed")
                .filteredOn(Channel::isOpen)
                .hasSize(1);
        assertThat(notes.events).containsExactly("writeReady", "writeReady", "readReady");
    }
}
