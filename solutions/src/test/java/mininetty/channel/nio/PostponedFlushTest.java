package mininetty.channel.nio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOutboundBuffer;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import mininetty.pipeline.DefaultChannelPipeline;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** Flushes from another thread share system calls. Nothing that was flushed may be lost or held up for that. */
@Supervised
class PostponedFlushTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final NioEventLoopGroup group = new NioEventLoopGroup(1, threads);
    private final CountDownLatch resume = new CountDownLatch(1);
    private final AtomicInteger systemCalls = new AtomicInteger();
    private final NioSocketChannel channel = new NioSocketChannel(DefaultChannelPipeline::new) {
        @Override
        protected boolean writeOnce(ChannelOutboundBuffer outbound) throws IOException {
            systemCalls.incrementAndGet();
            return super.writeOnce(outbound);
        }
    };
    private Peer peer;

    @BeforeEach
    void flushOftenWhileTheLoopIsBusy() {
        Cleanup.afterTest(() -> {
            group.shutdownNow();
            threads.awaitEnded();
        });
        PeerServer server = PeerServer.listen();
        Await.result("the registration", group.register(channel));
        Await.result("the connect", channel.connect(server.address()));
        peer = server.accept();
        group.execute(() -> Await.latch("the test to queue its requests", resume));
        for (int i = 0; i < 100; i++) {
            channel.writeAndFlush(StandardCharsets.UTF_8.encode("x"));
        }
    }

    @Test
    @DisplayName("a hundred flushes that wait in the queue make one system call")
    void shareOneCall() {
        resume.countDown();

        peer.expect("x".repeat(100));
        assertThat(systemCalls).hasValue(1);
    }

    @Test
    @DisplayName("a write that is never flushed neither holds the others up nor goes with them")
    void unflushedWriteBehind() {
        ChannelFuture unflushed = channel.write(StandardCharsets.UTF_8.encode("y"));
        resume.countDown();

        peer.expect("x".repeat(100));
        Await.result("a later task", group.submit(() -> {}));
        assertThat(unflushed.isDone()).isFalse();
    }

    @Test
    @DisplayName("a close behind the flushes loses none of them")
    void closeBehind() {
        channel.close();
        resume.countDown();

        peer.expect("x".repeat(100));
        peer.expectEof();
    }

    @Test
    @DisplayName("nor does a half-close")
    void shutdownOutputBehind() {
        channel.shutdownOutput();
        resume.countDown();

        peer.expect("x".repeat(100));
        peer.expectEof();
    }
}
