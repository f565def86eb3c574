package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.wrap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOption;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Events;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;

/** What most steps start from: a loop, a connected channel that is not registered yet, and the peer at its far end. */
abstract class ConnectionStory {
    private static final int SOCKET_BUFFER_BYTES = 64 * 1024;

    final NioEventLoop loop = newLoop();
    private final PeerServer server = PeerServer.listen(SOCKET_BUFFER_BYTES);
    final java.nio.channels.SocketChannel socket = dial(server);
    final Peer peer = server.accept();
    final NioSocketChannel channel = newChannel();
    final Recorder handler = recorderOf(channel);
    final Events events = handler.events;

    NioSocketChannel newChannel() {
        return wrap(socket);
    }

    /** Registers the channel, and forgets the events of that. */
    final void register() {
        channel.config().setOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES);
        registered(loop, channel);
        events.clear();
    }

    /** Registers the channel, and returns what isWritable() says during each channelWritabilityChanged. */
    final List<Boolean> registerAndWatchWritability() {
        List<Boolean> changes = new CopyOnWriteArrayList<>();
        handler.on("channelWritabilityChanged", () -> changes.add(channel.isWritable()));
        register();
        return changes;
    }

    /** Returns a promise that puts {@code name} among the events when it succeeds, or "name failed". */
    final ChannelPromise promise(String name) {
        return handler.promise(channel, name);
    }

    /** Writes the text without flushing. Its promise has the text as its name. */
    final ChannelFuture write(String text) {
        return channel.write(bytes(text), promise(text));
    }

    /** Returns far more bytes than the two sockets' buffers hold, with no pattern that could hide a slip. */
    static byte[] tooMuchForTheSocket() {
        byte[] content = new byte[1024 * 1024 + 1];
        new Random(3).nextBytes(content);
        return content;
    }

    static void assertSameBytes(byte[] actual, byte[] expected) {
        assertThat(Arrays.mismatch(actual, expected))
                .as("the index of the first wrong byte")
                .isEqualTo(-1);
    }
}
