package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newListener;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.4", title = "Accept")
class Step04AcceptTest {
    private final NioEventLoop loop = newLoop();

    @Test
    @DisplayName("a client arrives as a channelRead of a new channel, on the loop")
    @Contract({"C4", "C5"})
    void accepts() {
        Channel listener = listening(loop, newListener());

        Peer client = Peer.connect(listener.localAddress());

        Object message = recorderOf(listener).nextMessage();
        assertThat(message).isInstanceOfSatisfying(NioSocketChannel.class, child -> {
            assertThat(child.remoteAddress()).isEqualTo(client.localAddress());
            assertThat(child.parent()).as("parent()").isSameAs(listener);
            assertThat(child.isRegistered())
                    .as("isRegistered(), which is for the receiver to arrange")
                    .isFalse();
        });
        recorderOf(listener).events.assertAllRanOn(threadOf(loop));
    }

    @Test
    @DisplayName("one client makes one pass, and later selects do not serve its key again")
    @Contract({"C1", "C3"})
    void servedOnce() {
        Channel listener = listening(loop, newListener());
        Recorder handler = recorderOf(listener);

        Peer.connect(listener.localAddress());
        handler.events.await("channelReadComplete");
        settle(loop);
        settle(loop);

        assertThat(handler.readsPerPass()).as("the channelReads of each pass").containsExactly(1);
    }

    @Test
    @DisplayName("twenty waiting clients are all accepted, at most 16 in a pass")
    @Contract("C3")
    void crowd() {
        Channel listener = listening(loop, newListener());
        Recorder handler = recorderOf(listener);

        CountDownLatch busy = hold(loop);
        for (int i = 0; i < 20; i++) {
            Peer.connect(listener.localAddress());
        }
        busy.countDown();

        Await.until("20 channelReads", () -> handler.messages.size() == 20);
        settle(loop);
        assertThat(Collections.max(handler.readsPerPass()))
                .as("the most reads in one pass")
                .isBetween(2, 16);
    }

    @Test
    @DisplayName("a pass ends after exactly 16 messages, however many more there are")
    @Contract("C3")
    @NotOnNetty("an accept that never runs dry")
    void sixteen() {
        AtomicInteger left = new AtomicInteger(18);
        Channel listener = listening(
                loop,
                Seams.listenerWith(
                        real -> left.getAndDecrement() > 0 ? java.nio.channels.SocketChannel.open() : real.accept()));
        Recorder handler = recorderOf(listener);

        Peer.connect(listener.localAddress());

        Await.until("19 channelReads", () -> handler.messages.size() == 19);
        settle(loop);
        assertThat(handler.readsPerPass()).as("the channelReads of each pass").containsExactly(16, 3);
    }

    @Test
    @DisplayName("an IOException ends the pass, which still gets its channelReadComplete")
    @Contract({"C3", "C15"})
    @NotOnNetty("an accept that fails")
    void failureEndsThePass() {
        AtomicInteger calls = new AtomicInteger();
        Channel listener = listening(loop, Seams.listenerWith(real -> {
            if (calls.incrementAndGet() == 2) {
                throw new IOException("too many open files");
            }
            return real.accept();
        }));

        Peer.connect(listener.localAddress());

        recorderOf(listener).events.await("channelReadComplete");
        assertThat(recorderOf(listener).readsPerPass()).containsExactly(1);
        assertThat(calls).as("the calls to accept()").hasValue(2);
    }

    @Test
    @DisplayName("a pass ends when the handler closes the channel")
    @Contract("C3")
    @NotOnNetty("counting the calls to accept")
    void closedByItsHandler() {
        AtomicInteger calls = new AtomicInteger();
        Channel listener = listening(loop, Seams.listenerWith(real -> {
            calls.incrementAndGet();
            return real.accept();
        }));
        recorderOf(listener).on("channelRead", listener.unsafe()::closeForcibly);

        Peer.connect(listener.localAddress());

        recorderOf(listener).events.await("channelReadComplete");
        assertThat(calls).as("the calls to accept()").hasValue(1);
    }

    @Test
    @DisplayName("a message answers the read() that asked for it")
    @Contract("C18")
    @NotOnNetty("looking at a channel's interest")
    void answersTheRequest() {
        NioServerSocketChannel listener = newListener();
        listener.config().setAutoRead(false);
        listening(loop, listener).read();
        Peer.connect(listener.localAddress());
        recorderOf(listener).events.await("channelReadComplete");

        onLoop(loop, () -> {
            // This renews the interest only for a read() that is still unanswered.
            listener.setInterest(SelectionKey.OP_ACCEPT, false);
            listener.fireChannelActiveOnce();
            assertThat(listener.hasInterest(SelectionKey.OP_ACCEPT))
                    .as("readRequested, after a message")
                    .isFalse();
        });
    }

    @Test
    @DisplayName("a channel that was closed after the select is skipped")
    @Contract("C1")
    void closedByAnotherHandler() {
        Channel first = listening(loop, newListener());
        Channel second = listening(loop, newListener());
        Recorder one = recorderOf(first);
        Recorder other = recorderOf(second);
        one.on("channelRead", second.unsafe()::closeForcibly);
        other.on("channelRead", first.unsafe()::closeForcibly);

        CountDownLatch busy = hold(loop);
        Peer.connect(first.localAddress());
        Peer.connect(second.localAddress());
        busy.countDown();

        Await.until("a channelRead", () -> !first.isOpen() || !second.isOpen());
        settle(loop);
        assertThat(one.readsPerPass().size() + other.readsPerPass().size())
                .as("the passes made")
                .isEqualTo(1);
    }

    @Test
    @DisplayName("a key that is ready to write and to read gets both calls, writing first")
    @NotOnNetty("watching the calls to a channel")
    void writeBeforeRead() {
        Recorder notes = new Recorder();

        readyToWriteAndRead(notes);

        notes.events.awaitSize(2);
        assertThat(notes.events).containsExactly("writeReady", "readReady");
    }

    @Test
    @DisplayName("a channel that closes in one call gets no more calls")
    @NotOnNetty("watching the calls to a channel")
    void closedBetweenCalls() {
        Recorder notes = new Recorder();
        CountDownLatch busy = hold(loop);
        Channel channel = readyToWriteAndRead(notes);
        notes.on("writeReady", channel.unsafe()::closeForcibly);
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
        Recorder notes = new Recorder();
        CountDownLatch busy = hold(loop);
        List<Channel> both = List.of(readyToWriteAndRead(notes), readyToWriteAndRead(notes));
        notes.on("writeReady", () -> both.forEach(each -> each.unsafe().closeForcibly()));

        busy.countDown();

        notes.events.await("writeReady");
        settle(loop);
        assertThat(notes.events).containsExactly("writeReady");
    }

    @NotOnNetty
    private Channel readyToWriteAndRead(Recorder notes) {
        PeerServer server = PeerServer.listen();
        java.nio.channels.SocketChannel socket = dial(server);
        server.accept().send("hello");
        Await.until(
                "the bytes to arrive",
                () -> Await.call(
                                "available()",
                                () -> socket.socket().getInputStream().available())
                        > 0);
        NioSocketChannel channel = Seams.notingReadiness(socket, notes);
        channel.setInterest(SelectionKey.OP_WRITE, true);
        loop.register(channel);
        return channel;
    }

    @Test
    @DisplayName("a key whose connect has ended gets connectReady")
    @NotOnNetty("watching the calls to a channel")
    void connectHasEnded() throws IOException {
        java.nio.channels.SocketChannel socket = java.nio.channels.SocketChannel.open();
        Recorder notes = new Recorder();
        NioSocketChannel channel = registered(loop, Seams.notingReadiness(socket, notes));
        assumeFalse(socket.connect(PeerServer.listen().address()), "this system connects at once");

        onLoop(loop, () -> channel.setInterest(SelectionKey.OP_CONNECT, true));

        notes.events.await("connectReady");
        settle(loop);
        assertThat(notes.events).containsExactly("connectReady");
    }

    @Test
    @DisplayName("a channel that throws, even an Error, is given up, and the loop goes on serving the others")
    @Contract("C1")
    @NotOnNetty("an accept that fails")
    void oneBadChannel() {
        Error boom = Logs.expect(new Error("boom"));
        Channel bad = listening(loop, Seams.listenerWith(real -> {
            throw boom;
        }));
        Channel good = listening(loop, newListener());

        Peer.connect(bad.localAddress());
        Await.until("the channel that threw to be closed", () -> !bad.isOpen());
        assertThat(loop.isShuttingDown())
                .as("whether one channel's Error has ended the whole loop")
                .isFalse();
        Peer.connect(good.localAddress());

        assertThat(recorderOf(good).nextMessage()).isInstanceOf(NioSocketChannel.class);
        Logs.awaitLogged(boom);
    }
}
