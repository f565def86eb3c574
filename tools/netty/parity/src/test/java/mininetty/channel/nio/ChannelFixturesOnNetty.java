package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.TrackedThreads;
import mininetty.parity.AbruptStop;

/** Netty's channel makes its own pipeline, so here a handler does the recording. */
class ChannelFixturesOnNetty {
    static <G extends EventLoopGroup> G stopAfterTest(G group, TrackedThreads threads) {
        Cleanup.afterTest(threads::awaitEnded);
        return AbruptStop.afterTest(group);
    }

    /** A timer that is set on the loop runs in a later pass, after a select. */
    static void settle(EventLoop loop) {
        for (int pass = 0; pass < 2; pass++) {
            var timer = Await.result(
                    "a task to run on the loop", loop.submit(() -> loop.schedule(() -> {}, 1, NANOSECONDS)));
            Await.result("the loop to make another pass", timer);
        }
    }

    static NioServerSocketChannel newServerChannel() {
        return recorded(new NioServerSocketChannel());
    }

    static NioSocketChannel newClient() {
        return recorded(new NioSocketChannel());
    }

    static NioSocketChannel newStalledClient() {
        return recorded(new NioSocketChannel() {
            @Override
            protected boolean doConnect(SocketAddress remote, SocketAddress local) {
                return false;
            }
        });
    }

    static NioSocketChannel wrap(SocketChannel socket) {
        return recorded(new NioSocketChannel(socket));
    }

    static ChannelPipeline newPipeline(Channel channel) {
        Cleanup.afterTest(() -> channel.unsafe().closeForcibly());
        Recorder recorder = new Recorder();
        channel.attr(RecordingHandler.RECORDER).set(recorder);
        return channel.pipeline().addLast(new RecordingHandler(recorder));
    }

    static Object bytes(byte[] content) {
        return Unpooled.wrappedBuffer(content);
    }

    static byte[] arrayOf(Object message) {
        return ByteBufUtil.getBytes((ByteBuf) message);
    }

    private static <C extends Channel> C recorded(C channel) {
        newPipeline(channel);
        return channel;
    }
}
