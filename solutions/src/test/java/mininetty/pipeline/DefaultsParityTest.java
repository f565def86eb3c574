package mininetty.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static mininetty.pipeline.Ch04Fixtures.newServerChannel;
import static mininetty.pipeline.Ch04Fixtures.newSocketChannel;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Decoding.feed;
import static mininetty.pipeline.Decoding.through;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import mininetty.channel.ChannelConfig;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.codec.LineBasedFrameDecoder;
import mininetty.codec.StringDecoder;
import mininetty.codec.StringEncoder;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutor;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** What one gets without asking. Like every *ParityTest here, it also runs on Netty. */
@Supervised
class DefaultsParityTest {
    private static final String NOT_ASCII = "5 \u20ac";
    private static final String ITS_UTF_8_BYTES = new String(NOT_ASCII.getBytes(UTF_8), ISO_8859_1);

    @Test
    @DisplayName("a new channel has the defaults in the contract's table")
    void channelDefaults() {
        ChannelConfig config = newSocketChannel().config();

        assertThat(config.getWriteBufferWaterMark().low()).isEqualTo(32 * 1024);
        assertThat(config.getWriteBufferWaterMark().high()).isEqualTo(64 * 1024);
        assertThat(config.getOption(ChannelOption.TCP_NODELAY)).isTrue();
        assertThat(config.getOption(ChannelOption.ALLOW_HALF_CLOSURE)).isFalse();
        assertThat(config.getConnectTimeoutMillis()).isEqualTo(30_000);
        assertThat(config.isAutoRead()).isTrue();
        assertThat(newServerChannel().config().isAutoRead()).isTrue();
    }

    @Test
    @DisplayName("an event loop group of size 0 has two loops for each core")
    @Contract("G3")
    void groupSize() {
        EventLoopGroup group = new NioEventLoopGroup(0, new TrackedThreads("loop"));
        Cleanup.afterTest(() -> Await.done("the group to end", group.shutdownGracefully(0, 0, SECONDS)));

        assertThat(group).hasSize(2 * Runtime.getRuntime().availableProcessors());
    }

    @Test
    @DisplayName("a 4-byte length field is unsigned")
    @Contract("P17")
    void lengthIsUnsigned() {
        assertThat(feed(through(new LengthFieldBasedFrameDecoder(100, 0, 4)), "\377\377\377\377"))
                .containsExactly("TooLongFrameException");
    }

    @Test
    @DisplayName("a plain executor survives a task that throws")
    @Contract("D5")
    @FailsOnNetty("has ended the executor")
    void plainExecutorSurvives() {
        EventExecutor executor = newExecutors(1, new TrackedThreads("worker")).next();
        RuntimeException boom = Logs.expect(new IllegalStateException("boom"));
        CompletableFuture<Boolean> ending = new CompletableFuture<>();

        executor.execute(() -> {
            executor.execute(() -> ending.complete(executor.isShuttingDown()));
            throw boom;
        });

        assertThat(Await.result("the next task", ending))
                .as("whether the exception has ended the executor")
                .isFalse();
    }

    @Test
    @DisplayName("shutdown() cuts a quiet period short")
    @Contract("D19")
    @FailsOnNetty("isShutdown()")
    void shutdownEndsTheQuietPeriod() {
        EventExecutor executor = newExecutors(1, new TrackedThreads("worker")).next();
        executor.shutdownGracefully(1, 1, HOURS);

        executor.shutdown();

        assertThat(executor.isShutdown()).as("isShutdown()").isTrue();
    }

    @Test
    @DisplayName("the string decoder reads UTF-8 on every platform")
    @Contract("D17")
    @FailsOnNetty("the decoded text")
    void decodesUtf8() {
        assertThat(feed(embedded(new StringDecoder()), ITS_UTF_8_BYTES))
                .as("the decoded text")
                .containsExactly(NOT_ASCII);
    }

    @Test
    @DisplayName("the string encoder writes UTF-8 on every platform")
    @Contract("D17")
    @FailsOnNetty("the encoded bytes")
    void encodesUtf8() {
        EmbeddedChannel channel = embedded(new StringEncoder());

        channel.writeOutbound(NOT_ASCII);

        assertThat(text(channel.readOutbound())).as("the encoded bytes").isEqualTo(ITS_UTF_8_BYTES);
    }

    @Test
    @DisplayName("the line decoder reports a long line that never ends")
    @Contract("D18")
    @FailsOnNetty("before the line has ended")
    void linesFailFast() {
        assertThat(feed(through(new LineBasedFrameDecoder(3)), "endless"))
                .as("what comes out before the line has ended")
                .containsExactly("TooLongFrameException");
    }

    @Test
    @DisplayName("bytes that arrive during a long task are read before the idle timer looks")
    @Contract("P18")
    void readsBeforeTheIdleCheck() {
        Events events = new Events();
        LiveChannel live = new LiveChannel().register();
        Peer peer = live.connect();

        live.onLoop(() -> {
            live.pipeline.addLast(new IdleStateHandler(20, 0, 0, MILLISECONDS), new EventRecorder(events));
            long added = System.nanoTime();
            events.clear();
            peer.send("x");
            Await.until("two periods to pass", () -> System.nanoTime() - added > MILLISECONDS.toNanos(40));
            return true;
        });

        events.awaitSize(1);
        assertThat(events).startsWith("read x");
    }
}
