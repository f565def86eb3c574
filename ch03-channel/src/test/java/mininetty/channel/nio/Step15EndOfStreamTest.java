package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import mininetty.channel.Channel;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.channel.ChannelOption;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.15", title = "End of stream and failed reads")
class Step15EndOfStreamTest extends ConnectionStory {
    @Test
    @DisplayName("end of stream closes the channel, after the last bytes")
    @Contract("C17")
    void closes() {
        register();

        peer.send("bye");
        peer.halfClose();

        handler.expectText("bye");
        Await.done("the channel to close", channel.closeFuture());
        events.await("channelInactive");
        assertThat(events).doesNotContain("exceptionCaught", "userEventTriggered");
    }

    @Test
    @DisplayName("a pass that merely finds nothing leaves the channel open")
    @Contract("C17")
    @NotOnNetty("a false alarm from the selector")
    void nothingIsNotTheEnd() {
        register();

        onLoop(loop, channel::readReady);

        assertThat(channel.isOpen()).as("isOpen(), after a read of 0 bytes").isTrue();
    }

    @Test
    @DisplayName("with half-closure, end of stream fires one event, and writing still works")
    @Contract("C17")
    void halfClosure() {
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        register();
        handler.once("userEventTriggered", () -> events.add("isInputShutdown " + channel.isInputShutdown()));

        peer.halfClose();
        events.await("userEventTriggered");
        channel.writeAndFlush(bytes("the answer"));

        peer.expect("the answer");
        settle(loop);
        assertThat(handler.notices)
                .as("the ChannelInputShutdownEvents (an ended stream stays ready for OP_READ)")
                .containsOnlyOnce(ChannelInputShutdownEvent.INSTANCE);
        assertThat(events).contains("isInputShutdown true");
    }

    @Test
    @DisplayName("the loop sleeps beside a half-closed connection, even after another read()")
    @Contract({"C1", "C17"})
    void halfClosedIdles() {
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        register();

        peer.halfClose();
        events.await("userEventTriggered");
        channel.read();

        Cpu.assertIdle(threadOf(loop));
    }

    @Test
    @DisplayName("a reset by the peer fires exceptionCaught, and then closes the channel")
    @Contract("C15")
    void resetByThePeer() {
        register();

        peer.reset();

        events.await("channelInactive");
        assertThat(events).containsSubsequence("exceptionCaught", "channelInactive");
        assertThat(handler.notices).singleElement().isInstanceOf(IOException.class);
    }

    @Test
    @DisplayName("with half-closure, a failed read counts as end of stream")
    @Contract({"C15", "C17"})
    @NotOnNetty("a read that fails")
    void failedReadHalfCloses() {
        Seams.Tapped failing = failToRead(closing -> {});

        assertThat(recorderOf(failing).notices)
                .containsExactly(failing.readFailure, ChannelInputShutdownEvent.INSTANCE);
        assertThat(failing.isOpen()).as("isOpen()").isTrue();
    }

    @Test
    @DisplayName("a channel that its handler has just closed is not half-closed as well")
    @Contract({"C15", "C17"})
    @NotOnNetty("a read that fails")
    void closedByTheHandler() {
        Seams.Tapped failing = failToRead(Channel::close);

        assertThat(recorderOf(failing).notices).containsExactly(failing.readFailure);
    }

    @NotOnNetty
    private Seams.Tapped failToRead(Consumer<Channel> onException) {
        Seams.Tapped failing = Seams.tapped(loop, PeerServer.listen());
        failing.config().setAllowHalfClosure(true);
        failing.readFailure = new IOException("connection timed out");
        recorderOf(failing).on("exceptionCaught", () -> onException.accept(failing));
        onLoop(loop, failing::readReady);
        return failing;
    }

    @Test
    @DisplayName("a failed accept fires exceptionCaught, and the server channel goes on accepting")
    @Contract("C15")
    @NotOnNetty("an accept that fails")
    void failedAccept() {
        IOException failure = new IOException("too many open files");
        AtomicBoolean failedOnce = new AtomicBoolean();
        Channel serverChannel = listening(loop, Seams.serverChannelWith(real -> {
            if (failedOnce.compareAndSet(false, true)) {
                throw failure;
            }
            return real.accept();
        }));

        Peer.connect(serverChannel.localAddress());

        Await.next("the server channel to accept again after a failure", recorderOf(serverChannel).messages);
        settle(loop);
        assertThat(recorderOf(serverChannel).notices)
                .as("what exceptionCaught got")
                .containsExactly(failure);
    }
}
