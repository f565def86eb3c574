package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Decoding.decoder;
import static mininetty.pipeline.Decoding.feed;
import static mininetty.pipeline.Decoding.messagesOf;
import static mininetty.pipeline.Handlers.onException;
import static mininetty.pipeline.Handlers.onRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.codec.DecoderException;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.9", title = "Turn bytes into messages")
class Step09DecodeTest {
    private final Events events = new Events();

    @Test
    @DisplayName("bytes wait until they make a whole message")
    @Contract("P13")
    void accumulates() {
        EmbeddedChannel channel = embedded(new Decoding.Triples());

        assertThat(feed(channel, "a", "b")).isEmpty();
        assertThat(feed(channel, "c")).containsExactly("abc");
    }

    @Test
    @DisplayName("one read with several messages gives them all at once")
    @Contract("P13")
    void decodesUntilStuck() {
        assertThat(feed(embedded(new Decoding.Triples()), "abcdefghij"))
                .as("the messages from one read; no more bytes may ever come")
                .containsExactly("abc", "def", "ghi");
    }

    @Test
    @DisplayName("any split of the stream gives the same messages")
    @Contract("P13")
    void anySplit() {
        Decoding.assertAnySplitGives(Decoding.Triples::new, "abcdefghijklm", "abc", "def", "ghi", "jkl");
    }

    @Test
    @DisplayName("consuming bytes is progress even without a message, and decode never gets an empty buffer")
    @Contract("P13")
    void skippingIsProgress() {
        EmbeddedChannel channel = embedded(decoder((ctx, in, out) -> {
            events.add("decode " + text(in));
            String letter = take(in, 1);
            if (!letter.equals("-")) {
                out.add(letter);
            }
        }));

        assertThat(feed(channel, "--a")).containsExactly("a");
        assertThat(events).containsExactly("decode --a", "decode -a", "decode a");
    }

    @Test
    @DisplayName("the messages of one call go out before the next call")
    @Contract("P13")
    void firesBetweenCalls() {
        ChannelHandler twice = decoder((ctx, in, out) -> {
            events.add("decode");
            String letter = take(in, 1);
            out.addAll(List.of(letter + 1, letter + 2));
        });

        feed(embedded(twice, onRead((ctx, message) -> events.add(text(message)))), "ab");

        assertThat(events)
                .as("a message may change how the next is to be decoded")
                .containsExactly("decode", "a1", "a2", "decode", "b1", "b2");
    }

    @Test
    @DisplayName("decoding stops as soon as the decoder has been removed")
    @Contract("P15")
    void stopsWhenRemoved() {
        EmbeddedChannel channel = embedded(decoder((ctx, in, out) -> {
            events.add(take(in, 1));
            if (!ctx.isRemoved()) {
                ctx.pipeline().remove(ctx.name());
            }
        }));

        feed(channel, "abc");

        assertThat(events).as("what decode consumed").containsExactly("a");
    }

    @Test
    @DisplayName("other messages pass through, and a decoder cannot be @Sharable")
    @Contract("P13")
    void takesOnlyBytes() {
        @ChannelHandler.Sharable
        class Shared extends Decoding.Triples {}
        EmbeddedChannel channel = embedded(new Decoding.Triples());

        channel.writeInbound(bytes("ab"), 42, bytes("c"));

        assertThat(channel.inboundMessages()).containsExactly(42, "abc");
        assertThatThrownBy(Shared::new).isInstanceOf(IllegalStateException.class);
    }

    @Test
    @DisplayName("an exception from decode becomes a DecoderException, after the messages made before it")
    @Contract("P14")
    void failsAfterEarlierMessages() {
        IOException boom = new IOException("boom");
        EmbeddedChannel channel = embedded(decoder((ctx, in, out) -> {
            out.add(take(in, 1));
            if (out.contains("b")) {
                throw boom;
            }
        }));

        assertThatThrownBy(() -> feed(channel, "ab"))
                .isInstanceOf(DecoderException.class)
                .hasCause(boom);
        assertThat(messagesOf(channel))
                .as("with the one from the call that threw")
                .containsExactly("a", "b");
    }

    @Test
    @DisplayName("decoding goes on behind a bad message that was consumed, in the same pass")
    @Contract({"P14", "D20"})
    @FailsOnNetty("the messages from one read")
    void goesOnAfterFailure() {
        assertThat(feed(Decoding.through(new Decoding.Letters()), "a!b!c"))
                .as("the messages from one read; no more bytes may ever come")
                .containsExactly("a", "DecoderException", "b", "DecoderException", "c");
    }

    @Test
    @DisplayName("the decoder's own exceptionCaught is the first to see the exception")
    @Contract({"P14", "P8"})
    void reportsToItself() {
        EmbeddedChannel channel = Decoding.through(new Decoding.Letters() {
            @Override
            public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                events.add("caught " + cause.getClass().getSimpleName());
            }
        });

        assertThat(feed(channel, "!")).as("what reached the next handler").isEmpty();
        assertThat(events).containsExactly("caught DecoderException");
    }

    @Test
    @DisplayName("an exception from a call that consumed nothing ends the pass, and the bytes are kept")
    @Contract("P14")
    void stopsAtFailureWithoutProgress() {
        EmbeddedChannel channel = Decoding.through(decoder((ctx, in, out) -> {
            events.add("decode " + text(in));
            if (text(in).equals("!") && events.size() < 10) {
                throw new IOException("not now");
            }
            out.add(take(in, 1));
        }));

        assertThat(feed(channel, "a!")).containsExactly("a", "DecoderException");
        assertThat(feed(channel, "b")).containsExactly("!", "b");
    }

    @Test
    @DisplayName("closing the channel stops the reports of bad messages")
    @Contract("P14")
    void closingStopsTheReports() {
        EmbeddedChannel channel = embedded(new Decoding.Letters(), onException((ctx, cause) -> {
            events.add("caught");
            ctx.close();
        }));

        feed(channel, "!".repeat(100));

        assertThat(events.size())
                .as("the exceptions for 100 bad messages, when the first one closes the channel")
                .isBetween(1, 3);
    }

    @Test
    @DisplayName("a message made without consuming a byte is a DecoderException, not an endless loop")
    @Contract("P14")
    void refusesMessageFromNothing() {
        EmbeddedChannel channel = Decoding.through(decoder((ctx, in, out) -> {
            events.add("decode");
            out.add("from nothing");
            if (events.size() > 10) {
                take(in, 1);
            }
        }));

        assertThat(feed(channel, "a")).containsExactly("from nothing", "DecoderException");
    }

    @Test
    @DisplayName("a removed decoder passes its unread bytes on, as one pass of reads")
    @Contract("P15")
    void forwardsWhenRemoved() {
        holding("abcde", new Decoding.Triples()).pipeline().remove(Decoding.Triples.class);

        assertThat(events).containsExactly("read de", "readComplete");
    }

    @Test
    @DisplayName("a removed decoder that holds nothing fires nothing")
    @Contract("P15")
    void silentWhenEmpty() {
        holding("abc", new Decoding.Triples()).pipeline().remove(Decoding.Triples.class);

        assertThat(events).isEmpty();
    }

    /** Gives the decoder some bytes, and records what comes out of it from then on. */
    private EmbeddedChannel holding(String stream, ChannelHandler decoder) {
        EmbeddedChannel channel = embedded(decoder, new EventRecorder(events));
        feed(channel, stream);
        events.clear();
        return channel;
    }

    @Test
    @DisplayName("a decoder that has consumed everything keeps no buffer")
    @NotOnNetty("buffers that the garbage collector owns")
    void keepsNoBuffer() {
        EmbeddedChannel channel = embedded(new Decoding.Triples());

        WeakReference<byte[]> memory = receive(channel, bytes("abc"));

        Await.until("the decoder to let go of a buffer that has no unread byte", () -> {
            System.gc();
            return memory.get() == null;
        });
        assertThat(feed(channel, "def")).containsExactly("abc", "def");
    }

    @NotOnNetty("buffers that the garbage collector owns")
    @SuppressWarnings("ByteBufferBackingArray") // The whole array is what must be collected.
    private static WeakReference<byte[]> receive(EmbeddedChannel channel, ByteBuffer read) {
        channel.writeInbound(read);
        return new WeakReference<>(read.array());
    }
}
