package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.listening;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.13", title = "Auto-read")
class Step13AutoReadTest extends ConnectionStory {
    private void assertNothingIsRead(Recorder recorder) {
        settle(loop);
        settle(loop);
        assertThat(recorder.messages).as("messages that nobody asked for").isEmpty();
    }

    @Test
    @DisplayName("with auto-read on, the channel goes on reading by itself")
    @Contract("C18")
    void on() {
        register();

        for (String text : List.of("one", "two", "three")) {
            peer.send(text);
            handler.expectText(text);
        }
    }

    @Test
    @DisplayName("with auto-read off, each read() yields one message")
    @Contract("C18")
    void oneAtATime() {
        channel.config().setAutoRead(false);
        register();
        peer.send("one");
        assertNothingIsRead(handler);

        channel.read();
        handler.expectText("one");

        peer.send("two");
        assertNothingIsRead(handler);
        channel.read();
        handler.expectText("two");
    }

    @Test
    @DisplayName("one read() accepts one client, however many wait")
    @Contract("C18")
    void oneClient() {
        Channel serverChannel = newServerChannel();
        serverChannel.config().setAutoRead(false);
        listening(loop, serverChannel);
        Peer.connect(serverChannel.localAddress());
        Peer.connect(serverChannel.localAddress());

        serverChannel.read();

        recorderOf(serverChannel).nextMessage();
        assertNothingIsRead(recorderOf(serverChannel));
    }

    @Test
    @DisplayName("turning auto-read off stops the reading, and the loop sleeps beside the unread bytes")
    @Contract({"C1", "C18"})
    void turnedOff() {
        register();

        channel.config().setAutoRead(false);
        settle(loop);
        peer.send("unwanted");

        Cpu.assertIdle(threadOf(loop));
        assertNothingIsRead(handler);
    }

    @Test
    @DisplayName("turning auto-read on again reads what has piled up")
    @Contract("C18")
    void turnedOn() {
        channel.config().setAutoRead(false);
        register();
        peer.send("waiting");

        channel.config().setAutoRead(true);

        handler.expectText("waiting");
    }

    @Test
    @DisplayName("a handler that turns auto-read off ends the pass")
    @Contract({"C18", "D12"})
    @FailsOnNetty("messages that nobody asked for")
    void offInsideARead() {
        Channel serverChannel = listening(loop, newServerChannel());
        recorderOf(serverChannel).on("channelRead", () -> serverChannel.config().setAutoRead(false));

        CountDownLatch busy = hold(loop);
        Peer.connect(serverChannel.localAddress());
        Peer.connect(serverChannel.localAddress());
        busy.countDown();

        recorderOf(serverChannel).nextMessage();
        assertNothingIsRead(recorderOf(serverChannel));
    }

    @Test
    @DisplayName("a read() from inside channelRead is answered too")
    @Contract("C18")
    void readInsideARead() {
        channel.config().setAutoRead(false);
        register();
        handler.once("channelRead", channel::read);

        channel.read();
        peer.send("one");
        handler.expectText("one");
        settle(loop);
        peer.send("two");

        Await.until("the message for the read() that was called inside channelRead", () -> !handler.messages.isEmpty());
        handler.expectText("two");
    }

    @Test
    @DisplayName("another thread that turns auto-read off leaves the key to the loop")
    @Contract({"C4", "C18"})
    @NotOnNetty("access to the selector")
    void leavesTheKeyToTheLoop() {
        register();
        CountDownLatch busy = hold(loop);

        channel.config().setAutoRead(false);
        int interest = socket.keyFor(loop.selector()).interestOps();
        busy.countDown();

        assertThat(interest)
                .as("the key's interest, while the loop is busy with something else")
                .isEqualTo(SelectionKey.OP_READ);
    }

    @Test
    @DisplayName("off and on again in quick succession leaves the channel reading")
    @Contract("C18")
    void offAndOn() {
        register();

        CountDownLatch busy = hold(loop);
        channel.config().setAutoRead(false);
        channel.config().setAutoRead(true);
        busy.countDown();
        settle(loop);
        peer.send("hello");

        handler.expectText("hello");
    }
}
