package mininetty.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioSocketChannel;
import mininetty.kit.Cleanup;

class Ch05FixturesOnNetty {
    static Channel newSocket() {
        Channel channel = new NioSocketChannel();
        Cleanup.afterTest(channel.unsafe()::closeForcibly);
        return channel;
    }

    static Object bytesOf(String text) {
        return Unpooled.copiedBuffer(text, UTF_8);
    }

    static String textOf(Object bytes) {
        return ((ByteBuf) bytes).toString(UTF_8);
    }
}
