package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.remaining;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Decoding.decoder;
import static mininetty.pipeline.Decoding.feed;
import static mininetty.pipeline.Handlers.onException;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.14", title = "Decode the end of the stream")
class Step14EndOfStreamTest {
    private final Events events = new Events();

    /** Makes one last message of whatever is left. */
    private static class KeepingRest extends Decoding.Triples {
        @Override
        protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
            out.add("rest:" + take(in, remaining(in)));
        }
    }

    /** Gives the decoder some bytes, and records what comes out of it from then on. */
    private EmbeddedChannel holding(String stream, ChannelHandler decoder) {
        EmbeddedChannel channel = embedded(decoder, new EventRecorder(events));
        feed(channel, stream);
        events.clear();
        return channel;
    }

    @Test
    @DisplayName("at close, decodeLast gets the leftovers before channelInactive moves on")
    @Contract("P15")
    void lastLookAtClose() {
        holding("abcde", new KeepingRest()).close();

        assertThat(events).containsExactly("read rest:de", "readComplete", "inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("decodeLast is called even when no byte is left")
    @Contract("P15")
    void lastLookAtNothing() {
        holding("abc", new KeepingRest()).close();

        assertThat(events).startsWith("read rest:", "readComplete", "inactive");
    }

    @Test
    @DisplayName("what decodeLast does not consume is dropped without an event")
    @Contract("P15")
    void dropsTheRest() {
        holding("abcde", new Decoding.Triples()).close();

        assertThat(events).containsExactly("inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("if decodeLast throws, its messages and channelInactive still go out")
    @Contract({"P14", "P15"})
    void lastLookFails() {
        EmbeddedChannel channel = holding("ab", new KeepingRest() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
                super.decodeLast(ctx, in, out);
                throw new IOException("the stream was cut short");
            }
        });

        channel.close();

        assertThat(events).startsWith("read rest:ab", "readComplete", "inactive", "caught DecoderException");
    }

    @Test
    @DisplayName("a peer that half-closes ends the stream too")
    @Contract("P15")
    void lastLookAtHalfClose() {
        holding("abcde", new KeepingRest()).pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);

        assertThat(events)
                .containsExactly("read rest:de", "readComplete", "event " + ChannelInputShutdownEvent.INSTANCE);
    }

    @Test
    @DisplayName("when an exception closes the channel, the messages behind the bad one still come out, once")
    @Contract({"P14", "P15"})
    void decodesOnAfterFailure() {
        EmbeddedChannel channel = embedded(
                new Decoding.Letters(),
                onException((ctx, cause) -> ctx.channel().close()));

        assertThat(feed(channel, "a!bc")).containsExactly("a", "b", "c");
        assertThat(channel.isOpen()).as("the channel is open").isFalse();
    }

    @Test
    @DisplayName("bytes that fail every time are tried once more at close, and then dropped")
    @Contract({"P14", "P15"})
    void givesUpAtClose() {
        ChannelHandler stuck = decoder((ctx, in, out) -> {
            throw new IOException("never");
        });
        EmbeddedChannel channel = embedded(stuck, onException((ctx, cause) -> {
            events.add("caught");
            ctx.close();
        }));

        assertThat(feed(channel, "abc")).isEmpty();
        assertThat(events).containsExactly("caught", "caught");
    }

    @Test
    @DisplayName("an Error at the end of the stream does not swallow channelInactive")
    @Contract("P15")
    void inactiveSurvivesAnError() {
        ChannelHandler broken = new Decoding.Triples() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                throw new LinkageError("boom");
            }
        };

        embedded(broken, new EventRecorder(events)).close();

        assertThat(events).containsSubsequence("inactive", "caught LinkageError", "removed");
    }

    @Test
    @DisplayName("after a half-close, the close does not decode the same leftovers again")
    @Contract("P15")
    void leftoversAreOfferedOnce() {
        EmbeddedChannel channel = embedded(new Decoding.Triples() {
            @Override
            protected void decodeLast(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                events.add("offered '" + text(in) + "'");
            }
        });
        feed(channel, "ab");

        channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        channel.close();

        assertThat(events).containsExactly("offered 'ab'", "offered ''");
    }

    @Test
    @DisplayName("another user event does not end the stream")
    @Contract("P16")
    void otherEventsPass() {
        holding("ab", new KeepingRest()).pipeline().fireUserEventTriggered("ping");

        assertThat(events).containsExactly("event ping");
    }

    @Test
    @DisplayName("a decoder that is removed on its last whole message gets no decodeLast")
    @Contract("P15")
    @NotOnNetty("a check for removal before decodeLast")
    void noLastLookWhenRemoved() {
        EmbeddedChannel channel = holding("a", new KeepingRest() {
            @Override
            protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) {
                if (!ctx.channel().isOpen()) {
                    take(in, 1);
                    ctx.pipeline().remove(this);
                }
            }
        });

        channel.close();

        assertThat(events).containsExactly("inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("by default, decodeLast calls decode once more, but not on an empty buffer")
    @Contract("P15")
    void defaultLastLook() {
        for (String stream : List.of("abc", "abcd")) {
            holding(stream, new Decoding.Triples() {
                        @Override
                        protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out)
                                throws Exception {
                            events.add("decode");
                            super.decode(ctx, in, out);
                        }
                    })
                    .close();

            assertThat(events.count("decode"))
                    .as("the calls of decode at close, from the loop and from decodeLast, after reading %s", stream)
                    .isEqualTo(stream.length() == 3 ? 0 : 2);
        }
    }
}
