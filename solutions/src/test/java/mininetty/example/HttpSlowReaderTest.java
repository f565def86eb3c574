package mininetty.example;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.bootstrap.Wiring;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class HttpSlowReaderTest {
    private static final int MIB = 1 << 20;

    @Test
    @DisplayName("little of a large response hides in the kernel, where a slow client's progress cannot be seen")
    void keepsTheResponseInSight() {
        BlockingQueue<Channel> accepted = new LinkedBlockingQueue<>();
        ServerBootstrap server = new SlowWork().httpServer().group(newGroup("server", 1));
        server.handler(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object child) {
                accepted.add((Channel) child);
                ctx.fireChannelRead(child);
            }
        });
        Peer client = Peer.connect(Wiring.listen(server).localAddress(), RunningExample.SOCKET_BUFFER_BYTES);
        Channel child = Await.next("the connection", accepted);
        child.config().setWriteBufferWaterMark(new WriteBufferWaterMark(3 * MIB, 3 * MIB));
        TrackedThreads threads = new TrackedThreads("sender");

        threads.newThread(() -> client.send(Reply.post("x".repeat(4 * MIB)))).start();

        Await.until("3 MiB of the 4 to wait in the server", () -> !child.isWritable());
        assertThat(Reply.read(client).body()).hasSize(4 * MIB);
    }
}
