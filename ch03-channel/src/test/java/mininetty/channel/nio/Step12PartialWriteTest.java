package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.concurrent.Callable;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.12", title = "Partial writes")
class Step12PartialWriteTest extends ConnectionStory {
    private final byte[] large = tooMuchForTheSocket();

    @Test
    @DisplayName("when a full socket has room again, the next pass sends the rest")
    @Contract("C9")
    @NotOnNetty("a socket that is full on demand")
    void servesOpWrite() {
        Seams.Tapped full = Seams.tapped(loop, PeerServer.listen());
        full.fullOnce = true;
        ChannelPromise written = full.newPromise();

        onLoop(loop, () -> {
            full.writeAndFlush(bytes("hello"), written);
            assertThat(full.hasInterest(SelectionKey.OP_WRITE))
                    .withFailMessage("writeOnce() reported a full socket, but the channel is not waiting for OP_WRITE")
                    .isTrue();
        });
        settle(loop);

        onLoop(loop, () -> {
            boolean waiting = full.hasInterest(SelectionKey.OP_WRITE);
            assertThat(written.isSuccess())
                    .withFailMessage(
                            waiting
                                    ? "The key is ready for OP_WRITE in every select, but nothing is sent: the channel still waits for OP_WRITE, so doWrite() takes the socket to be full"
                                    : "The key was ready for OP_WRITE and the channel has stopped waiting for it, but the flushed write was never sent")
                    .isTrue();
            assertThat(waiting)
                    .withFailMessage(
                            "The key is ready for OP_WRITE in every select, with nothing left to send, so the loop spins")
                    .isFalse();
        });
    }

    @Test
    @DisplayName("a write that does not fit in the socket arrives whole, and only then succeeds")
    @Contract({"C8", "C9"})
    void resumes() {
        register();

        ChannelFuture written = channel.writeAndFlush(bytes(large));
        settle(loop);
        assertThat(written.isDone())
                .as("done, before the peer has read anything")
                .isFalse();

        assertSameBytes(peer.read(large.length), large);
        Await.result("the write", written);
    }

    @Test
    @DisplayName("writes that are flushed while the socket is full queue up behind, and do not cut in")
    @Contract({"C9", "C10"})
    void queuesBehind() {
        register();
        channel.writeAndFlush(bytes(large));
        settle(loop);

        channel.writeAndFlush(bytes("next"));
        write("not flushed");

        assertSameBytes(peer.read(large.length), large);
        peer.expect("next");
        settle(loop);
        assertThat(events).doesNotContain("not flushed");
    }

    @Test
    @DisplayName("the loop sleeps while the socket is full")
    @Contract({"C1", "C9"})
    void sleepsWhileFull() {
        register();

        channel.writeAndFlush(bytes(large));

        Cpu.assertIdle(threadOf(loop));
    }

    @Test
    @DisplayName("the loop sleeps again once everything is sent")
    @Contract({"C1", "C9"})
    void sleepsAfterwards() {
        register();
        ChannelFuture written = channel.writeAndFlush(bytes(large));
        settle(loop);

        peer.read(large.length);
        Await.result("the write", written);

        Cpu.assertIdle(threadOf(loop));
    }

    @Test
    @DisplayName("the channel waits for OP_WRITE while the socket is full, and no longer")
    @Contract("C9")
    @NotOnNetty("looking at a channel's interest")
    void interestFollowsTheSocket() {
        register();
        Callable<Boolean> waitsForRoom = () -> channel.hasInterest(SelectionKey.OP_WRITE);

        ChannelFuture written = channel.writeAndFlush(bytes(large));
        assertThat(Await.result("a task", loop.submit(waitsForRoom)))
                .as("OP_WRITE, on a full socket")
                .isTrue();

        peer.read(large.length);
        Await.result("the write", written);
        settle(loop);
        assertThat(Await.result("a task", loop.submit(waitsForRoom)))
                .as("OP_WRITE, with nothing left to send")
                .isFalse();
    }

    @Test
    @DisplayName("a flush from a write's listener is not lost")
    @Contract("C12")
    void listenerFlushes() {
        register();

        ChannelPromise pong = channel.newPromise();
        write("ping").addListener(sent -> channel.writeAndFlush(bytes("pong"), pong));
        channel.flush();

        Await.result("the write that the listener flushed", pong);
        peer.expect("pingpong");
    }

    @Test
    @DisplayName("after 16 writes to the socket, the flush goes on behind the tasks that are waiting")
    @Contract("C9")
    @NotOnNetty("counting socket writes")
    void spinCount() {
        PeerServer server = PeerServer.listen();
        Seams.Tapped slow = Seams.tapped(loop, server);
        slow.bytesPerWrite = 1;

        onLoop(loop, () -> {
            loop.execute(() -> events.add(slow.socketWrites + " writes"));
            slow.writeAndFlush(bytes("x".repeat(40)));
            assertThat(slow.hasInterest(SelectionKey.OP_WRITE))
                    .as("OP_WRITE, on a socket that is not full")
                    .isFalse();
        });

        events.awaitSize(1);
        assertThat(events)
                .as("the writes to the socket before another task got its turn")
                .containsExactly("16 writes");
        server.accept().expect("x".repeat(40));
    }

    @Test
    @DisplayName("a flush that one socket write completes makes no second one")
    @Contract("C9")
    @NotOnNetty("counting socket writes")
    void noNeedlessWrites() {
        Seams.Tapped counted = Seams.tapped(loop, PeerServer.listen());

        Await.result("the write", counted.writeAndFlush(bytes("hello")));
        settle(loop);

        assertThat(counted.socketWrites).as("the calls to writeOnce").hasValue(1);
    }

    @Test
    @DisplayName("a slow peer keeps the channel unwritable until it catches up")
    @Contract("C11")
    void slowPeer() {
        List<Boolean> changes = registerAndWatchWritability();
        byte[] large = tooMuchForTheSocket();

        onLoop(loop, () -> channel.writeAndFlush(bytes(large)));
        settle(loop);
        assertThat(changes).as("before the peer reads").containsExactly(false);

        peer.read(large.length);
        Await.until("the channel to turn writable", () -> changes.size() > 1);
        assertThat(changes).containsExactly(false, true);
    }
}
