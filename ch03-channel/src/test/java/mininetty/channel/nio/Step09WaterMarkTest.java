package mininetty.channel.nio;

import static mininetty.channel.PendingBytesFixtures.newPendingBytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.PendingBytes;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.9", title = "Water marks")
@NotOnNetty("counting pending bytes by hand")
class Step09WaterMarkTest extends ConnectionStory {
    private final PendingBytes pending = channel.unsafe().pendingBytes();
    private final List<Boolean> changes = new CopyOnWriteArrayList<>();

    @BeforeEach
    void noteEachChange() {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(500, 1000));
        handler.on("channelWritabilityChanged", () -> changes.add(channel.isWritable()));
    }

    private void assertChanges(String when, Boolean... expected) {
        assertThat(changes)
                .as("isWritable() during each channelWritabilityChanged, " + when)
                .containsExactly(expected);
    }

    @Test
    @DisplayName("the total is what has been added and not subtracted, even beyond 2 GiB")
    @Contract("C11")
    void counts() {
        pending.add(3_000_000_000L);
        pending.add(20);
        pending.subtract(5);

        assertThat(pending.total())
                .as("total() after +3,000,000,000, +20 and -5")
                .isEqualTo(3_000_000_015L);
    }

    @Test
    @DisplayName("a buffer counts for its remaining bytes, and any other message for 8")
    @Contract("C11")
    void sizes() {
        assertThat(PendingBytes.sizeOf(ByteBuffer.allocate(100).position(10).limit(15)))
                .as("the size of a buffer with position 10 and limit 15")
                .isEqualTo(5);
        assertThat(PendingBytes.sizeOf("not encoded yet"))
                .as("the size of a String")
                .isEqualTo(8);
    }

    @Test
    @DisplayName("the channel turns unwritable only above the high mark")
    @Contract("C11")
    void aboveTheHighMark() {
        pending.add(1000);
        assertThat(channel.isWritable())
                .as("isWritable() exactly at the high mark")
                .isTrue();

        pending.add(1);
        assertThat(channel.isWritable())
                .as("isWritable() one byte above the high mark")
                .isFalse();
        assertChanges("after crossing the high mark", false);
    }

    @Test
    @DisplayName("an unwritable channel fires no event for more bytes")
    @Contract("C11")
    void noChangeNoEvent() {
        pending.add(2000);
        pending.add(2000);

        assertChanges("after two additions above the high mark", false);
    }

    @Test
    @DisplayName("the channel turns writable only below the low mark")
    @Contract("C11")
    void belowTheLowMark() {
        pending.add(2000);

        pending.subtract(1500);
        assertThat(channel.isWritable())
                .as("isWritable() after falling from 2000 to the low mark of 500")
                .isFalse();

        pending.subtract(1);
        assertThat(channel.isWritable())
                .as("isWritable() one byte below the low mark")
                .isTrue();
        pending.subtract(1);
        pending.add(400);
        assertChanges("for totals of 2000, 500, 499, 498 and 898", false, true);
    }

    @Test
    @DisplayName("with a low mark of 0, a total of 0 is writable")
    @Contract({"C11", "D11"})
    void lowMarkZero() {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(0, 10));

        pending.add(11);
        pending.subtract(11);

        assertChanges("for totals of 11 and 0", false, true);
    }

    @Test
    @DisplayName("new marks apply from the next bytes on, and adding 0 changes nothing")
    @Contract("C11")
    void newMarks() {
        pending.add(100);
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(5, 10));

        pending.add(0);
        assertChanges("after adding 0");
        pending.add(1);
        assertChanges("with a total of 101 and a new high mark of 10", false);
    }

    @Test
    @DisplayName("a closed channel fires no event")
    @Contract("C11")
    void closed() {
        pending.add(2000);
        channel.unsafe().closeForcibly();

        pending.subtract(2000);

        assertChanges("when the channel closed before the total fell", false);
    }

    @Test
    @DisplayName("other threads can go on counting while a handler is inside the event")
    @Contract("C11")
    void noLockInsideTheEvent() {
        Runnable addMore = () -> pending.add(2000);
        handler.once(
                "channelWritabilityChanged",
                () -> Await.result(
                        "another thread's add(), while a handler runs (is a lock still held?)",
                        new TrackedThreads("other").start(Executors.callable(addMore))));

        pending.add(2000);

        assertThat(events).containsExactly("channelWritabilityChanged");
    }

    @Test
    @DisplayName("two threads that cross a mark together fire one event")
    @Contract("C11")
    void racingThreadsFireOnce() {
        Race.check(race -> {
            AtomicInteger fired = new AtomicInteger();
            PendingBytes contested = newPendingBytes(fired::incrementAndGet);
            race.thread("first writer", () -> contested.add(100_000));
            race.thread("second writer", () -> contested.add(100_000));

            race.run();

            assertThat(contested.total()).as("total() after both").isEqualTo(200_000);
            assertThat(fired.get())
                    .withFailMessage("The channel turned unwritable once, but %s events were fired.", fired)
                    .isEqualTo(1);
        });
        Race.check(race -> {
            AtomicInteger fired = new AtomicInteger();
            PendingBytes contested = newPendingBytes(fired::incrementAndGet);
            contested.add(100_000);
            fired.set(0);
            race.thread("large write ends", () -> contested.subtract(99_999));
            race.thread("small write ends", () -> contested.subtract(1));

            race.run();

            assertThat(contested.total()).as("total() after both").isZero();
            assertThat(fired.get())
                    .withFailMessage("The channel turned writable once, but %s events were fired.", fired)
                    .isEqualTo(1);
        });
    }
}
