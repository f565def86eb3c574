package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;
import java.util.List;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelPromise;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.11", title = "Write and flush")
class Step11WriteAndFlushTest extends ConnectionStory {
    @Test
    @DisplayName("write() and flush() send the bytes, and the promise succeeds on the loop")
    @Contract("C8")
    void sends() {
        register();

        write("hello");
        channel.flush();

        peer.expect("hello");
        events.assertRanOn("hello", threadOf(loop));
    }

    @Test
    @DisplayName("write() alone sends nothing")
    @Contract("C8")
    void onlyBuffers() {
        register();

        ChannelFuture written = write("hello");
        settle(loop);

        assertThat(written.isDone()).as("done, without a flush").isFalse();
        assertThat(peer.available()).as("the bytes at the peer").isZero();
    }

    @Test
    @DisplayName("each flush sends the writes before it, and the promises succeed in order")
    @Contract({"C8", "C10"})
    void inOrder() {
        register();

        write("a");
        write("");
        write("b");
        channel.flush();
        write("c");
        channel.flush();
        write("not flushed");

        peer.expect("abc");
        settle(loop);
        assertThat(events).containsExactly("a", "", "b", "c");
    }

    @Test
    @DisplayName("a message that is not bytes fails its own promise, and nothing else")
    @Contract("C14")
    void unsupported() {
        register();

        write("a");
        ChannelFuture odd = channel.write(42);
        write("b");
        channel.flush();

        assertThat(Await.failure("writing an Integer", odd)).isInstanceOf(UnsupportedOperationException.class);
        peer.expect("ab");
        assertThat(events).doesNotContain("exceptionCaught");
    }

    @Test
    @DisplayName("flushing before connecting fails the writes, and leaves the channel open")
    @Contract("C14")
    void notConnected() {
        Channel client = registered(loop, newClient());

        ChannelFuture first = client.writeAndFlush(bytes("too early"));
        ChannelFuture second = client.writeAndFlush(bytes(""));

        assertThat(Await.failure("the first write", first)).isInstanceOf(NotYetConnectedException.class);
        assertThat(Await.failure("the second write", second)).isInstanceOf(NotYetConnectedException.class);
        assertThat(client.isOpen()).as("isOpen()").isTrue();
    }

    @Test
    @DisplayName("flushing to a socket that has been closed fails the writes with ClosedChannelException")
    @Contract("C13")
    void socketClosed() {
        register();
        ChannelFuture written = write("too late");

        onLoop(loop, channel.unsafe()::closeForcibly);
        channel.flush();

        assertThat(Await.failure("the write", written)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("once the output is closed, a write fails without waiting for a flush")
    @Contract("C13")
    @NotOnNetty("access to the outbound buffer")
    void outputClosed() {
        Seams.Tapped closed = Seams.tapped(loop, PeerServer.listen());
        onLoop(loop, () -> closed.buffer().close(null));

        ChannelFuture written = closed.write(bytes("too late"));

        assertThat(Await.failure("the write", written)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("a write that was cancelled in time is not sent")
    void cancelled() {
        register();
        ChannelPromise promise = channel.newPromise();
        promise.cancel(false);

        onLoop(loop, () -> channel.unsafe().write(bytes("never"), promise));
        channel.writeAndFlush(bytes("hello"));

        peer.expect("hello");
    }

    @Test
    @DisplayName("a write that is queued can no longer be cancelled")
    @Contract("D13")
    @FailsOnNetty("cancel()")
    void tooLateToCancel() {
        register();

        onLoop(
                loop,
                () -> assertThat(write("queued").cancel(false)).as("cancel()").isFalse());
    }

    @Test
    @DisplayName("a flush from a write's listener does not start a send inside the send")
    @Contract("C12")
    void noNestedSend() {
        register();

        onLoop(loop, () -> {
            write("ping").addListener(sent -> {
                for (int piece = 0; piece < 20; piece++) {
                    write("pong");
                }
                channel.flush();
                events.add("flush returned");
            });
            channel.flush();
        });

        assertThat(events)
                .as("the order of events; a \"pong\" must not be sent inside the listener's flush()")
                .startsWith("ping", "flush returned");
    }

    @Test
    @DisplayName("above 64 KiB the channel turns unwritable, even before a flush")
    @Contract("C11")
    void aboveTheHighMark() {
        List<Boolean> changes = registerAndWatchWritability();
        onLoop(loop, () -> channel.write(bytes(new byte[64 * 1024 - 96 + 1])));

        assertThat(channel.isWritable()).as("isWritable()").isFalse();
        assertThat(changes)
                .as("isWritable() during each channelWritabilityChanged")
                .containsExactly(false);
    }

    @Test
    @DisplayName("an unwritable channel takes more writes, and says nothing new")
    @Contract("C11")
    void neverRefuses() {
        List<Boolean> changes = registerAndWatchWritability();
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(50, 100));

        onLoop(loop, () -> List.of("first", "second", "third").forEach(this::write));
        assertThat(changes).containsExactly(false);

        channel.flush();
        peer.expect("firstsecondthird");
    }

    @Test
    @DisplayName("the event fires at every change, in both directions")
    @Contract("C11")
    void everyTime() {
        List<Boolean> changes = registerAndWatchWritability();
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(50, 100));

        onLoop(loop, () -> channel.writeAndFlush(bytes("first")));
        onLoop(loop, () -> channel.writeAndFlush(bytes("second")));
        onLoop(loop, () -> channel.writeAndFlush(bytes("tiny")));

        assertThat(changes).as("isWritable() during each event").containsExactly(false, true, false, true);
    }

    @Test
    @DisplayName("with a low mark of 0, an empty buffer is writable")
    @Contract({"C11", "D11"})
    @FailsOnNetty("[false]")
    void lowMarkZero() {
        List<Boolean> changes = registerAndWatchWritability();
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(0, 10));

        onLoop(loop, () -> channel.writeAndFlush(bytes("hello")));

        assertThat(changes).containsExactly(false, true);
    }

    @Test
    @DisplayName("a handler may write and flush from inside the event")
    @Contract({"C11", "C12"})
    void handlerWrites() {
        register();
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(50, 100));
        handler.once("channelWritabilityChanged", () -> channel.writeAndFlush(bytes(" second")));

        onLoop(loop, () -> channel.write(bytes("first")));

        peer.expect("first second");
    }
}
