package mininetty.channel.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.textOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import mininetty.channel.ChannelOutboundBuffer;
import mininetty.channel.ChannelPromise;
import mininetty.channel.PendingBytes;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.10", title = "The outbound buffer")
@NotOnNetty("an outbound buffer that a test can drive")
class Step10OutboundBufferTest {
    private final Seams.Tapped channel =
            new Seams.Tapped(Await.call("a socket", java.nio.channels.SocketChannel::open));
    private final ChannelOutboundBuffer buffer = channel.buffer();
    private final PendingBytes pending = channel.unsafe().pendingBytes();
    private final Events done = recorderOf(channel).events;
    private final ByteBuffer staging = ByteBuffer.allocateDirect(16);

    /** What the socket was offered in each call, unless that was nothing. */
    private final List<String> offers = new ArrayList<>();

    /** Adds a write whose promise puts the text among the events when it is done. */
    private ChannelPromise add(String text) {
        ChannelPromise promise = recorderOf(channel).promise(channel, text);
        buffer.addMessage(bytes(text), promise);
        return promise;
    }

    private void addFlushed(String... texts) {
        List.of(texts).forEach(this::add);
        buffer.addFlush();
    }

    /** Calls writeTo with a socket that has room for so many bytes, and a staging buffer that has been used. */
    private boolean send(int room) throws IOException {
        WritableByteChannel socket = mock(WritableByteChannel.class);
        when(socket.write(any())).thenAnswer(call -> {
            ByteBuffer offer = call.getArgument(0);
            if (offer.hasRemaining()) {
                offers.add(textOf(offer));
            }
            int taken = Math.min(room, offer.remaining());
            offer.position(offer.position() + taken);
            return taken;
        });
        return buffer.writeTo(
                socket, staging.clear().put("left over".getBytes(UTF_8)).limit(10));
    }

    private void assertOffers(String... expected) {
        assertThat(offers).as("what the socket was offered, call by call").containsExactly(expected);
    }

    @Test
    @DisplayName("a write waits in the buffer until a flush releases it")
    @Contract("C8")
    void waitsForFlush() throws IOException {
        add("one");
        assertThat(buffer.isEmpty())
                .as("isEmpty(), which counts flushed writes only")
                .isTrue();
        send(100);
        assertOffers();

        buffer.addFlush();
        assertThat(buffer.isEmpty()).as("isEmpty() after the flush").isFalse();
        send(100);

        assertOffers("one");
        assertThat(done).as("the writes that are done").containsExactly("one");
    }

    @Test
    @DisplayName("the flushed writes go to the socket in one call, and later ones stay behind")
    @Contract("C8")
    void gathers() throws IOException {
        addFlushed("a");
        addFlushed("b", "c");
        buffer.addFlush();
        add("d");

        assertThat(send(100)).as("writeTo's result, when the socket took all").isTrue();

        assertOffers("abc");
        assertThat(done).as("the writes that are done").containsExactly("a", "b", "c");
        assertThat(buffer.isEmpty()).as("isEmpty()").isTrue();
    }

    @Test
    @DisplayName("a buffer that has been emptied can be used again")
    @Contract("C8")
    void reused() throws IOException {
        addFlushed("one");
        send(100);

        addFlushed("two");
        send(100);

        assertOffers("one", "two");
    }

    @Test
    @DisplayName("a socket that takes three bytes at a time gets each byte once")
    @Contract("C9")
    void threeAtATime() throws IOException {
        addFlushed("abcd", "efghi");

        List<Boolean> results = List.of(send(3), send(0), send(3), send(3));

        assertOffers("abcdefghi", "defghi", "defghi", "ghi");
        assertThat(results)
                .as("writeTo's results, when the socket took 3, 0, 3 and 3 of 9 bytes")
                .containsExactly(false, false, false, true);
    }

    @Test
    @DisplayName("a promise succeeds with the last byte of its write, and no sooner")
    @Contract({"C8", "C9"})
    void lastByte() throws IOException {
        addFlushed("hello", "you");

        send(4);
        assertThat(done).as("the writes that are done after 4 bytes").isEmpty();
        send(3);
        assertThat(done).as("the writes that are done after 7 bytes").containsExactly("hello");
        send(1);
        assertThat(done).as("the writes that are done after 8 bytes").containsExactly("hello", "you");
    }

    @Test
    @DisplayName("what does not fit in the staging buffer goes in the next call")
    @Contract("C9")
    void largerThanStaging() throws IOException {
        addFlushed("0123456789", "abcdefghijklmnopqrstuvwxyz");

        assertThat(send(100))
                .as("writeTo's result, when the socket took all that it was offered")
                .isTrue();
        send(100);
        send(100);

        assertOffers("0123456789abcdef", "ghijklmnopqrstuv", "wxyz");
    }

    @Test
    @DisplayName("a write sends position to limit, moves neither, and ignores later moves")
    @Contract({"C8", "D15"})
    void leavesTheMessageAlone() throws IOException {
        ByteBuffer shared = ByteBuffer.wrap("[hello]".getBytes(UTF_8), 1, 5).asReadOnlyBuffer();
        buffer.addMessage(shared, channel.newPromise());
        buffer.addFlush();
        send(100);
        assertThat(textOf(shared))
                .as("the message's remaining bytes, after it was sent")
                .isEqualTo("hello");

        buffer.addMessage(shared, channel.newPromise());
        shared.clear();
        buffer.addFlush();
        send(100);

        assertOffers("hello", "hello");
    }

    @Test
    @DisplayName("an empty write is done in its turn, once it is flushed")
    @Contract("C8")
    void emptyWrites() throws IOException {
        addFlushed("x", "");
        ChannelPromise unflushed = add("");

        send(0);
        assertThat(done).as("the writes that are done, while \"x\" is not sent").isEmpty();
        send(1);
        assertThat(done)
                .as("the writes that are done, of \"x\" and an empty one")
                .containsExactly("x", "");

        buffer.addFlush();
        assertThat(send(0)).as("writeTo's result, with no byte to offer").isTrue();
        assertThat(unflushed.isSuccess())
                .as("the success of an empty write that is alone in the buffer")
                .isTrue();
    }

    @Test
    @DisplayName("a write counts as pending, with 96 bytes on top, until all of it is sent")
    @Contract("C11")
    void counted() throws IOException {
        add("1234");
        add("12");
        assertThat(pending.total())
                .as("the pending bytes, with writes of 4 and 2 bytes waiting")
                .isEqualTo(100 + 98);

        buffer.addFlush();
        send(5);
        assertThat(pending.total())
                .as("the pending bytes, with the write of 2 bytes partly sent")
                .isEqualTo(98);

        send(1);
        assertThat(pending.total())
                .as("the pending bytes, with both writes sent")
                .isZero();
    }

    @Test
    @DisplayName("drainTo() hands over the flushed messages, whatever their type")
    @Contract("C8")
    void drains() {
        buffer.addMessage(42, recorderOf(channel).promise(channel, "42"));
        addFlushed("bytes");
        add("later");

        buffer.drainTo(message -> done.add("got " + (message instanceof ByteBuffer ? textOf(message) : message)));

        assertThat(done).containsExactly("got 42", "42", "got bytes", "bytes");
        assertThat(pending.total())
                .as("the pending bytes, with a write of 5 bytes left")
                .isEqualTo(101);
    }

    @Test
    @DisplayName("failFlushed() fails the flushed writes, and the others can still be sent")
    @Contract("C14")
    void failsFlushed() throws IOException {
        Exception cause = new IOException("no good");
        ChannelPromise first = add("abc");
        addFlushed("de");
        add("later");
        send(1);

        buffer.failFlushed(cause);

        assertThat(done).containsExactly("abc failed", "de failed");
        assertThat(first.cause()).isSameAs(cause);
        assertThat(pending.total())
                .as("the pending bytes, with a write of 5 bytes left")
                .isEqualTo(101);
        buffer.addFlush();
        send(100);
        assertOffers("abcde", "later");
    }

    @Test
    @DisplayName("close() fails every write with ClosedChannelException, and their listeners find the buffer closed")
    @Contract("C13")
    void closes() {
        add("flushed").addListener(failed -> done.add("isClosed " + buffer.isClosed()));
        buffer.addFlush();
        ChannelPromise unflushed = add("unflushed");
        assertThat(buffer.isClosed()).as("isClosed() before the close").isFalse();

        buffer.close(null);

        assertThat(done).containsExactly("flushed failed", "isClosed true", "unflushed failed");
        assertThat(unflushed.cause()).isInstanceOf(ClosedChannelException.class);
        assertThat(pending.total()).as("the pending bytes after the close").isZero();
    }

    @Test
    @DisplayName("close() with a cause fails the writes with that cause, even an empty one")
    @Contract("C15")
    void closesWithACause() {
        Exception cause = new IOException("broken pipe");
        ChannelPromise empty = add("");
        buffer.addFlush();

        buffer.close(cause);

        assertThat(empty.cause()).as("the cause of the write's failure").isSameAs(cause);
    }

    @Test
    @DisplayName("a handler that flushes inside the writability event finds the write that caused it")
    @Contract({"C11", "C12"})
    void handlerFlushes() throws IOException {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(50, 100));
        recorderOf(channel).once("channelWritabilityChanged", buffer::addFlush);

        add("too much");
        send(100);

        assertOffers("too much");
    }

    @Test
    @DisplayName("a listener may write and flush while its promise is being completed")
    @Contract("C12")
    void listenerWrites() throws IOException {
        add("ping").addListener(sent -> addFlushed("pong"));
        buffer.addFlush();

        send(100);
        assertThat(done)
                .as("the writes that are done, before \"pong\" has been sent")
                .containsExactly("ping");
        send(100);

        assertOffers("ping", "pong");
    }

    @Test
    @DisplayName("a listener may close: what was sent whole succeeds, and the rest fails")
    @Contract({"C12", "C13"})
    void listenerCloses() throws IOException {
        add("aa").addListener(sent -> buffer.close(null));
        addFlushed("bb", "cc");

        send(5);

        assertThat(done)
                .as("the outcomes, when the socket took 5 of 6 bytes and the listener of \"aa\" closed the buffer")
                .containsExactlyInAnyOrder("aa", "bb", "cc failed");
        assertThat(pending.total()).as("the pending bytes").isZero();
    }
}
