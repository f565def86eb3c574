package mininetty.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.group.DefaultEventExecutorGroup;
import mininetty.kit.Cleanup;
import mininetty.loop.EventExecutorGroup;

/** Makes the loops, channels and bytes that the exercises run on, and ends them after each test. */
final class Ch04Fixtures {
    private Ch04Fixtures() {}

    /** A channel without socket or thread, registered and active. Only the test moves its clock. */
    static EmbeddedChannel embedded(ChannelHandler... handlers) {
        EmbeddedChannel channel = new EmbeddedChannel(false, false, handlers);
        channel.freezeTime();
        channel.register();
        return channel;
    }

    /** The same, but waiting for its {@code register()}. */
    static EmbeddedChannel unregistered() {
        return new EmbeddedChannel(false, false);
    }

    static EventLoopGroup newLoop(ThreadFactory threads) {
        return stopAfterTest(new NioEventLoopGroup(1, threads));
    }

    static EventExecutorGroup newExecutors(int size, ThreadFactory threads) {
        return stopAfterTest(new DefaultEventExecutorGroup(size, threads));
    }

    static Channel newSocketChannel() {
        return closeAfterTest(new NioSocketChannel(DefaultChannelPipeline::new));
    }

    static Channel newServerChannel() {
        return closeAfterTest(new NioServerSocketChannel(DefaultChannelPipeline::new));
    }

    /** The names of the handlers, head to tail. */
    static List<String> namesOf(Channel channel) {
        return channel.pipeline().names();
    }

    /** One byte for each character, so that a test can spell any byte. */
    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }

    /** The unread bytes of a buffer, or else the message's own text. It consumes nothing. */
    static String text(Object message) {
        return message instanceof ByteBuffer bytes
                ? ISO_8859_1.decode(bytes.duplicate()).toString()
                : message.toString();
    }

    static int remaining(ByteBuffer in) {
        return in.remaining();
    }

    /** Consumes so many bytes. */
    static String take(ByteBuffer in, int count) {
        byte[] taken = new byte[count];
        in.get(taken);
        return new String(taken, ISO_8859_1);
    }

    private static <G extends EventExecutorGroup> G stopAfterTest(G group) {
        Cleanup.afterTest(group::shutdownNow);
        return group;
    }

    private static Channel closeAfterTest(Channel channel) {
        Cleanup.afterTest(channel.unsafe()::closeForcibly);
        return channel;
    }
}
