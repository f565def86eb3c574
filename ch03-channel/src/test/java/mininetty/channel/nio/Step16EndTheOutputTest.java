package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import mininetty.channel.ChannelFuture;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.16", title = "End the output")
class Step16EndTheOutputTest extends ConnectionStory {
    @Test
    @DisplayName("shutdownOutput() ends the stream, fails waiting writes, and goes on reading")
    @NotOnNetty("the exception; Netty has ChannelOutputShutdownException for this")
    void shutdownOutput() {
        register();
        ChannelFuture unflushed = write("unflushed");

        Await.result("shutdownOutput()", channel.shutdownOutput());

        peer.expectEof();
        assertThat(Await.failure("the write", unflushed)).isInstanceOf(ClosedChannelException.class);
        assertThat(channel.isOutputShutdown()).isTrue();
        peer.send("still here");
        handler.expectText("still here");
    }

    @Test
    @DisplayName("once the output is shut, a write fails without waiting for a flush")
    @Contract("C13")
    void outputShut() {
        register();
        Await.result("shutdownOutput()", channel.shutdownOutput());

        ChannelFuture written = write("too late");
        settle(loop);

        assertThat(Await.failure("the write", written)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("shutdownOutput() before connecting fails its future")
    void shutdownOutputTooEarly() {
        ChannelFuture shut = registered(loop, newClient()).shutdownOutput();

        assertThat(Await.failure("shutdownOutput()", shut)).isInstanceOf(NotYetConnectedException.class);
    }

    @Test
    @DisplayName("shutdownOutput() from another thread waits behind that thread's writes")
    @Contract("C10")
    void behindEarlierWrites() {
        register();
        CountDownLatch busy = hold(loop);

        channel.writeAndFlush(bytes("last words"));
        ChannelFuture shut = channel.shutdownOutput();
        assertThat(channel.isOutputShutdown())
                .as("isOutputShutdown(), while the loop is busy with another task")
                .isFalse();
        busy.countDown();

        Await.result("shutdownOutput()", shut);
        peer.expect("last words");
        peer.expectEof();
    }

    @Test
    @DisplayName("shutdownOutput() cannot be cancelled")
    @NotOnNetty("a future that is uncancellable from the start")
    void uncancellable() {
        register();
        CountDownLatch busy = hold(loop);

        assertThat(channel.shutdownOutput().cancel(false)).as("cancel()").isFalse();
        busy.countDown();
    }

    @Test
    @DisplayName("shutdownOutput() on the loop is done when it returns")
    void onTheLoop() {
        register();

        onLoop(
                loop,
                () -> assertThat(channel.shutdownOutput().isSuccess())
                        .as("the future's success, straight after the call")
                        .isTrue());
    }

    @Test
    @DisplayName("shutdownOutput() after the loop has ended fails its future, and throws nothing")
    @NotOnNetty("a rejection that goes to the future")
    void deadLoop() {
        register();
        loop.shutdownNow();
        Await.result("the loop to end", loop.terminationFuture());

        assertThat(Await.failure("shutdownOutput()", channel.shutdownOutput()))
                .isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    @DisplayName("a failed write fails the promises and closes the channel, without exceptionCaught")
    @Contract("C15")
    void failedWrite() {
        channel.config().setAutoRead(false);
        register();
        ChannelFuture stuck = channel.writeAndFlush(bytes(tooMuchForTheSocket()));
        ChannelFuture behind = channel.writeAndFlush(bytes("behind"));
        settle(loop);

        peer.reset();

        assertThat(Await.failure("the write", stuck))
                .as("the cause, which should say what the socket said")
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(ClosedChannelException.class);
        Await.failure("the write behind it", behind);
        events.await("channelInactive");
        assertThat(events).doesNotContain("exceptionCaught");
    }

    @Test
    @DisplayName("with auto-close off, a failed write ends only the output")
    @Contract("C15")
    void failedWriteWithoutAutoClose() {
        channel.config().setAutoRead(false).setAutoClose(false);
        register();
        ChannelFuture stuck = channel.writeAndFlush(bytes(tooMuchForTheSocket()));
        settle(loop);

        peer.reset();

        assertThat(Await.failure("the write", stuck))
                .as("the cause, which should say what the socket said")
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(ClosedChannelException.class);
        settle(loop);
        assertThat(channel.isOpen()).as("isOpen()").isTrue();
        Await.failure("a later write", write("later"));
    }
}
