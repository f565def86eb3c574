package mininetty.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.EventExecutorGroup;
import java.util.List;
import mininetty.kit.Cleanup;
import mininetty.parity.AbruptStop;

class Ch04FixturesOnNetty {
    /** Netty's register() declares a checked exception. */
    static EmbeddedChannel embedded(ChannelHandler... handlers) {
        EmbeddedChannel channel = new EmbeddedChannel(false, false, handlers);
        channel.freezeTime();
        assertThatCode(channel::register).doesNotThrowAnyException();
        return channel;
    }

    static Channel newSocketChannel() {
        return closeAfterTest(new NioSocketChannel());
    }

    static Channel newServerChannel() {
        return closeAfterTest(new NioServerSocketChannel());
    }

    /** Netty's names() ends with its tail. */
    static List<String> namesOf(Channel channel) {
        return List.copyOf(channel.pipeline().toMap().keySet());
    }

    static ByteBuf bytes(String text) {
        return Unpooled.copiedBuffer(text, ISO_8859_1);
    }

    static String text(Object message) {
        return message instanceof ByteBuf bytes ? bytes.toString(ISO_8859_1) : message.toString();
    }

    static int remaining(ByteBuf in) {
        return in.readableBytes();
    }

    static String take(ByteBuf in, int count) {
        return in.readCharSequence(count, ISO_8859_1).toString();
    }

    static <G extends EventExecutorGroup> G stopAfterTest(G group) {
        return AbruptStop.afterTest(group);
    }

    static Channel closeAfterTest(Channel channel) {
        Cleanup.afterTest(channel.unsafe()::closeForcibly);
        return channel;
    }
}
