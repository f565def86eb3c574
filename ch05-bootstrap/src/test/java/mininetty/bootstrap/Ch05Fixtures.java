package mininetty.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import mininetty.channel.Channel;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.ManualClockGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Cleanup;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.TrackedThreads;
import mininetty.pipeline.DefaultChannelPipeline;

/** Makes the loops, channels and bytes that the exercises use, and frees them after each test. */
public final class Ch05Fixtures {
    private Ch05Fixtures() {}

    /** Makes loops whose threads are called "name-1", "name-2", ... */
    public static EventLoopGroup newGroup(String name, int size) {
        TrackedThreads threads = new TrackedThreads(name);
        return stopAfterTest(new NioEventLoopGroup(size, threads), threads);
    }

    /** Makes loops whose timers follow the clock. */
    @NotOnNetty("a clock for a loop")
    public static EventLoopGroup newGroup(String name, int size, ManualClock clock) {
        TrackedThreads threads = new TrackedThreads(name);
        return stopAfterTest(new ManualClockGroup(size, threads, clock), threads);
    }

    static Channel newSocket() {
        Channel channel = new NioSocketChannel(DefaultChannelPipeline::new);
        Cleanup.afterTest(() -> channel.unsafe().closeForcibly());
        return channel;
    }

    static Object bytesOf(String text) {
        return UTF_8.encode(text);
    }

    static String textOf(Object bytes) {
        return UTF_8.decode((ByteBuffer) bytes).toString();
    }

    private static EventLoopGroup stopAfterTest(EventLoopGroup group, TrackedThreads threads) {
        Cleanup.afterTest(() -> {
            group.shutdownNow();
            threads.awaitEnded();
        });
        return group;
    }
}
