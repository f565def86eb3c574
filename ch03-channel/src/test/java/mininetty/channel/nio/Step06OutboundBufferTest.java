package mininetty.channel.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.textOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import mininetty.channel.ChannelOutboundBuffer;
import mininetty.channel.ChannelPromise;
import mininetty.channel.PendingBytes;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.6", title = "The outbound buffer")
@NotOnNetty("an outbound buffer that a test can drive")
class Step06OutboundBufferTest {
    private final Seams.Tapped channel =
            new Seams.Tapped(Await.call("a socket", java.nio.channels.SocketChannel::open));
    private final ChannelOutboundBuffer buffer = channel.buffer();
    private final PendingBytes pending = channel.unsafe().pendingBytes();
    private final Events done = recorderOf(channel).events;

    /** Adds a write whose promise puts the text among the events when it is done. */
    private ChannelPromise add(String text) {
        ChannelPromise promise = recorderOf(channel).promise(channel, text);
        buffer.addMessage(bytes(text), promise);
        return promise;
    }

    /** Returns what the buffer offers to a socket that takes everything. */
    private String sendAll() throws IOException {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        buffer.writeTo(Channels.newChannel(wire), ByteBuffer.allocate(100));
        return wire.toString(UTF_8);
    }

    @Test
    @DisplayName("a write waits in the buffer until a flush releases it")
    @Contract("C8")
    void waitsForFlush() throws IOException {
        add("one");
        assertThat(buffer.isEmpty())
                .as("isEmpty(), which counts flushed writes only")
                .isTrue();

        buffer.addFlush();

        assertThat(sendAll()).isEqualTo("one");
        assertThat(done).containsExactly("one");
    }

    @Test
    @DisplayName("a flush releases the writes before it, and not those after it")
    @Contract("C8")
    void flushDrawsALine() throws IOException {
        add("a");
        buffer.addFlush();
        add("b");
        add("c");
        buffer.addFlush();
        buffer.addFlush();
        add("d");

        assertThat(sendAll()).isEqualTo("abc");
        assertThat(done).containsExactly("a", "b", "c");
        assertThat(buffer.isEmpty()).as("isEmpty()").isTrue();
    }

    @Test
    @DisplayName("a buffer that has been emptied can be used again")
    @Contract("C8")
    void reused() throws IOException {
        add("one");
        buffer.addFlush();
        sendAll();

        add("two");
        buffer.addFlush();

        assertThat(sendAll()).isEqualTo("two");
    }

    @Test
    @DisplayName("a promise succeeds with the last byte of its write, and no sooner")
    @Contract({"C8", "C9"})
    void lastByte() {
        add("hello");
        add("you");
        buffer.addFlush();

        buffer.removeBytes(4);
        assertThat(done).as("after 4 bytes").isEmpty();
        buffer.removeBytes(3);
        assertThat(done).as("after 7 bytes").containsExactly("hello");
        buffer.removeBytes(1);
        assertThat(done).as("after 8 bytes").containsExactly("hello", "you");
    }

    @Test
    @DisplayName("a socket that takes three bytes at a time gets each byte once")
    @Contract("C9")
    void threeAtATime() throws IOException {
        List<String> offers = new ArrayList<>();
        WritableByteChannel socket = mock(WritableByteChannel.class);
        when(socket.write(any())).thenAnswer(call -> {
            offers.add(textOf(call.getArgument(0)));
            return 3;
        });
        add("abcd");
        add("efghi");
        buffer.addFlush();

        for (int i = 0; i < 3; i++) {
            buffer.writeTo(socket, ByteBuffer.allocate(100));
        }

        assertThat(offers).as("what the socket was offered").containsExactly("abcdefghi", "defghi", "ghi");
        assertThat(done).containsExactly("abcd", "efghi");
    }

    @Test
    @DisplayName("an empty write is done in its turn, once it is flushed")
    @Contract("C8")
    void emptyWrites() {
        add("x");
        ChannelPromise flushed = add("");
        buffer.addFlush();
        ChannelPromise unflushed = add("");

        buffer.removeBytes(0);
        assertThat(flushed.isDone())
                .as("done, while the write before it is not")
                .isFalse();
        buffer.removeBytes(1);

        assertThat(flushed.isSuccess()).as("done, after the write before it").isTrue();
        assertThat(unflushed.isDone()).as("done, without a flush").isFalse();
    }

    @Test
    @DisplayName("a write counts as pending, with 96 bytes on top, until all of it is sent")
    @Contract("C11")
    void counted() {
        add("1234");
        add("12");
        assertThat(pending.total()).as("with both writes waiting").isEqualTo(100 + 98);

        buffer.addFlush();
        buffer.removeBytes(5);
        assertThat(pending.total()).as("with one write sent").isEqualTo(98);

        buffer.removeBytes(1);
        assertThat(pending.total()).as("with both sent").isZero();
    }

    @Test
    @DisplayName("a listener may write and flush while its promise is being completed")
    @Contract("C12")
    void listenerWrites() throws IOException {
        add("ping").addListener(sent -> {
            add("pong");
            buffer.addFlush();
        });
        buffer.addFlush();

        assertThat(sendAll()).isEqualTo("ping");
        assertThat(done).as("before pong has been sent").containsExactly("ping");
        assertThat(sendAll()).isEqualTo("pong");
    }

    @Test
    @DisplayName("a listener may close: what was sent whole succeeds, and the rest fails")
    @Contract({"C12", "C13"})
    void listenerCloses() {
        add("aa").addListener(sent -> buffer.close(null));
        add("bb");
        add("cc");
        buffer.addFlush();

        buffer.removeBytes(5);

        assertThat(done).as("after 5 of 6 bytes").containsExactly("aa", "bb", "cc failed");
        assertThat(pending.total()).as("the pending bytes").isZero();
    }
}
