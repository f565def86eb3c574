package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.7", title = "Accept")
class Step07AcceptTest {
    private final NioEventLoop loop = newLoop();

    @Test
    @DisplayName("a client arrives as a channelRead of a new channel, on the loop")
    @Contract({"C4", "C5"})
    void accepts() {
        Channel serverChannel = listening(loop, newServerChannel());

        Peer client = Peer.connect(serverChannel.localAddress());

        Object message = recorderOf(serverChannel).nextMessage();
        assertThat(message).isInstanceOfSatisfying(NioSocketChannel.class, child -> {
            assertThat(child.remoteAddress()).isEqualTo(client.localAddress());
            assertThat(child.parent()).as("parent()").isSameAs(serverChannel);
            assertThat(child.isRegistered())
                    .as("isRegistered(), which is for the receiver to arrange")
                    .isFalse();
        });
        recorderOf(serverChannel).events.assertAllRanOn(threadOf(loop));
    }

    @Test
    @DisplayName("one client makes one pass, with one channelRead")
    @Contract({"C1", "C3"})
    void servedOnce() {
        Channel serverChannel = listening(loop, newServerChannel());
        Recorder handler = recorderOf(serverChannel);

        Peer.connect(serverChannel.localAddress());
        handler.events.await("channelReadComplete");
        settle(loop);
        settle(loop);

        assertThat(handler.readsPerPass()).as("the channelReads of each pass").containsExactly(1);
    }

    @Test
    @DisplayName("twenty waiting clients are all accepted, at most 16 in a pass")
    @Contract("C3")
    void crowd() {
        Channel serverChannel = listening(loop, newServerChannel());
        Recorder handler = recorderOf(serverChannel);

        CountDownLatch busy = hold(loop);
        for (int i = 0; i < 20; i++) {
            Peer.connect(serverChannel.localAddress());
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
        Channel serverChannel = listening(
                loop, Seams.serverChannelWith(real -> left.getAndDecrement() > 0 ? "a message" : real.accept()));
        Recorder handler = recorderOf(serverChannel);

        Peer.connect(serverChannel.localAddress());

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
        Channel serverChannel = listening(loop, Seams.serverChannelWith(real -> {
            if (calls.incrementAndGet() == 2) {
                throw new IOException("too many open files");
            }
            return real.accept();
        }));

        Peer.connect(serverChannel.localAddress());

        recorderOf(serverChannel).events.await("channelReadComplete");
        assertThat(recorderOf(serverChannel).readsPerPass()).containsExactly(1);
        assertThat(calls).as("the calls to readMessage()").hasValue(2);
    }

    @Test
    @DisplayName("a pass ends when the handler closes the channel")
    @Contract("C3")
    @NotOnNetty("counting the calls to accept")
    void closedByItsHandler() {
        AtomicInteger calls = new AtomicInteger();
        Channel serverChannel = listening(loop, Seams.serverChannelWith(real -> {
            calls.incrementAndGet();
            return real.accept();
        }));
        recorderOf(serverChannel).on("channelRead", serverChannel.unsafe()::closeForcibly);

        Peer.connect(serverChannel.localAddress());

        recorderOf(serverChannel).events.await("channelReadComplete");
        assertThat(calls).as("the calls to readMessage()").hasValue(1);
    }

    @Test
    @DisplayName("a message answers the read() that asked for it")
    @Contract("C18")
    @NotOnNetty("a look at a channel's field")
    void answersTheRequest() {
        NioServerSocketChannel serverChannel = newServerChannel();
        serverChannel.config().setAutoRead(false);
        listening(loop, serverChannel).read();
        Peer.connect(serverChannel.localAddress());
        recorderOf(serverChannel).events.await("channelReadComplete");

        onLoop(
                loop,
                () -> assertThat(serverChannel.readRequested)
                        .as("readRequested, after a message has answered the read()")
                        .isFalse());
    }

    @Test
    @DisplayName("a channel that has stopped waiting for input since the select is not read")
    @Contract("C18")
    @NotOnNetty("a key that was ready a moment ago")
    void lostInterest() {
        NioServerSocketChannel serverChannel = listening(loop, newServerChannel());
        settle(loop);

        onLoop(loop, () -> {
            serverChannel.setInterest(SelectionKey.OP_ACCEPT, false);
            serverChannel.readReady();
        });

        assertThat(recorderOf(serverChannel).readsPerPass())
                .as("the passes made without interest in OP_ACCEPT")
                .isEmpty();
    }

    @Test
    @DisplayName("a channel that was closed after the select is skipped")
    @Contract("C1")
    void closedByAnotherHandler() {
        Channel first = listening(loop, newServerChannel());
        Channel second = listening(loop, newServerChannel());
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
}
