package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.channel.PendingBytes;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.9", title = "Water marks")
class Step09WaterMarkTest extends ConnectionStory {
    private static final int OVERHEAD = 96;

    private final List<Boolean> changes = new CopyOnWriteArrayList<>();

    @BeforeEach
    void noteEachChange() {
        handler.on("channelWritabilityChanged", () -> changes.add(channel.isWritable()));
        register();
    }

    /** Writes, without a flush, what counts for so many pending bytes. */
    private void writeWeighing(int weight) {
        onLoop(loop, () -> channel.write(bytes(new byte[weight - OVERHEAD])));
    }

    @Test
    @DisplayName("above 64 KiB the channel turns unwritable, even before a flush")
    @Contract("C11")
    void aboveTheHighMark() {
        writeWeighing(64 * 1024 + 1);

        assertThat(channel.isWritable()).as("isWritable()").isFalse();
        assertThat(changes)
                .as("isWritable() during each channelWritabilityChanged")
                .containsExactly(false);
    }

    @Test
    @DisplayName("exactly at the high mark the channel is still writable")
    @Contract("C11")
    void atTheHighMark() {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(500, 1000));

        writeWeighing(1000);
        assertThat(channel.isWritable()).as("isWritable() at the mark").isTrue();

        writeWeighing(OVERHEAD);
        assertThat(channel.isWritable())
                .as("isWritable() after one more, empty, write")
                .isFalse();
    }

    @Test
    @DisplayName("an unwritable channel takes more writes, and says nothing new")
    @Contract("C11")
    void neverRefuses() {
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
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(50, 100));

        onLoop(loop, () -> channel.writeAndFlush(bytes("first")));
        onLoop(loop, () -> channel.writeAndFlush(bytes("second")));
        onLoop(loop, () -> channel.writeAndFlush(bytes("tiny")));

        assertThat(changes).as("isWritable() during each event").containsExactly(false, true, false, true);
    }

    @Test
    @DisplayName("the channel turns writable only below the low mark")
    @Contract("C11")
    @NotOnNetty("counting pending bytes by hand")
    void belowTheLowMark() {
        PendingBytes pending = channel.unsafe().pendingBytes();
        pending.add(100_000);

        pending.subtract(100_000 - 32 * 1024);
        assertThat(channel.isWritable())
                .as("isWritable() at the low mark of 32 KiB")
                .isFalse();

        pending.subtract(1);
        assertThat(channel.isWritable()).as("isWritable() just below it").isTrue();
        pending.subtract(1);
        assertThat(changes).containsExactly(false, true);
    }

    @Test
    @DisplayName("with a low mark of 0, an empty buffer is writable")
    @Contract({"C11", "D11"})
    @FailsOnNetty("[false]")
    void lowMarkZero() {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(0, 10));

        onLoop(loop, () -> channel.writeAndFlush(bytes("hello")));

        assertThat(changes).containsExactly(false, true);
    }

    @Test
    @DisplayName("a slow peer keeps the channel unwritable until it catches up")
    @Contract("C11")
    void slowPeer() {
        byte[] large = tooMuchForTheSocket();

        onLoop(loop, () -> channel.writeAndFlush(bytes(large)));
        settle(loop);
        assertThat(changes).as("before the peer reads").containsExactly(false);

        peer.read(large.length);
        Await.until("the channel to turn writable", () -> changes.size() > 1);
        assertThat(changes).containsExactly(false, true);
    }

    @Test
    @DisplayName("a handler may write and flush from inside the event")
    @Contract({"C11", "C12"})
    void handlerWrites() {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(50, 100));
        handler.once("channelWritabilityChanged", () -> channel.writeAndFlush(bytes(" second")));

        onLoop(loop, () -> channel.write(bytes("first")));

        peer.expect("first second");
    }

    @Test
    @DisplayName("threads that cross a mark together announce it once")
    @Contract("C11")
    @NotOnNetty("counting pending bytes by hand")
    void racingThreads() {
        PendingBytes pending = channel.unsafe().pendingBytes();
        // The second thread crosses while the first is still announcing.
        handler.once("channelWritabilityChanged", () -> Seams.onAnotherThread(() -> pending.add(100_000)));

        pending.add(100_000);

        assertThat(events).containsExactly("channelWritabilityChanged");
    }
}
