package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.remaining;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Handlers.onException;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.codec.ByteToMessageDecoder;

/** Small decoders, and ways to feed a decoder and see what comes out. */
final class Decoding {
    interface Decode {
        void run(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception;
    }

    /** Makes a String of every three bytes. */
    static class Triples extends ByteToMessageDecoder {
        @Override
        protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
            if (remaining(in) >= 3) {
                out.add(take(in, 3));
            }
        }
    }

    /** Makes a String of every byte, except that it consumes a "!" and then throws. */
    static class Letters extends ByteToMessageDecoder {
        @Override
        protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
            String letter = take(in, 1);
            if (letter.equals("!")) {
                throw new IOException("not a letter");
            }
            out.add(letter);
        }
    }

    private Decoding() {}

    static ByteToMessageDecoder decoder(Decode decode) {
        return new ByteToMessageDecoder() {
            @Override
            protected void decode(ChannelHandlerContext ctx, ByteBuffer in, List<Object> out) throws Exception {
                decode.run(ctx, in, out);
            }
        };
    }

    /** Makes a channel that decodes, and that turns an exception into a message: its class's name. */
    static EmbeddedChannel through(ChannelHandler decoder) {
        return embedded(decoder, onException((ctx, cause) -> ctx.fireChannelRead(describe(cause))));
    }

    /** Gives the channel each piece in a read of its own, and returns what came out. */
    static List<String> feed(EmbeddedChannel channel, String... pieces) {
        for (String piece : pieces) {
            channel.writeInbound(bytes(piece));
        }
        return messagesOf(channel);
    }

    /** Takes the messages that have reached the tail. */
    static List<String> messagesOf(EmbeddedChannel channel) {
        List<String> messages =
                channel.inboundMessages().stream().map(message -> text(message)).toList();
        channel.inboundMessages().clear();
        return messages;
    }

    /** Cuts the stream into pieces of every size in turn, and expects the same messages each time. */
    static void assertAnySplitGives(Supplier<ChannelHandler> newDecoder, String stream, String... expected) {
        for (int size = 1; size <= stream.length(); size++) {
            List<String> pieces = new ArrayList<>();
            for (int start = 0; start < stream.length(); start += size) {
                pieces.add(stream.substring(start, Math.min(start + size, stream.length())));
            }
            assertThat(feed(through(newDecoder.get()), pieces.toArray(String[]::new)))
                    .as("the messages when each read has %d bytes", size)
                    .containsExactly(expected);
        }
    }

    /** Removes the decoder, which makes it give up the bytes that it holds, and returns those. */
    static String storedBy(EmbeddedChannel channel) {
        channel.pipeline().remove(ByteToMessageDecoder.class);
        return String.join("", messagesOf(channel));
    }

    /** An unchecked cause is a mistake in the decoder, so the failure should show it. */
    private static String describe(Throwable thrown) {
        return thrown.getClass().getSimpleName()
                + (thrown.getCause() instanceof RuntimeException cause ? " caused by " + cause : "");
    }
}
