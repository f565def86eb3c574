package mininetty.channel.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import mininetty.channel.AttributeKey;
import mininetty.channel.Channel;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.TrackedThreads;

/** Makes this chapter's loops, channels and bytes, and stops and closes them after the test. */
final class ChannelFixtures {
    private static final AttributeKey<Recorder> RECORDER = AttributeKey.valueOf("recorder");

    private ChannelFixtures() {}

    static NioEventLoopGroup newGroup(int size) {
        return newGroup(size, new TrackedThreads("nio"));
    }

    static NioEventLoopGroup newGroup(int size, TrackedThreads threads) {
        return stopAfterTest(new NioEventLoopGroup(size, threads), threads);
    }

    static NioEventLoop newLoop() {
        return (NioEventLoop) newGroup(1).next();
    }

    static <G extends EventLoopGroup> G stopAfterTest(G group, TrackedThreads threads) {
        Cleanup.afterTest(() -> {
            group.shutdownNow();
            threads.awaitEnded();
        });
        return group;
    }

    static Thread threadOf(EventLoop loop) {
        return callOn(loop, Thread::currentThread);
    }

    /** Runs the actions as one task, so that the loop does nothing else in between. */
    static void onLoop(EventLoop loop, Runnable actions) {
        callOn(loop, Executors.callable(actions));
    }

    private static <T> T callOn(EventLoop loop, Callable<T> task) {
        try {
            return Await.result("a task to run on the loop", loop.submit(task));
        } catch (RejectedExecutionException rejected) {
            // A loop that has thrown rejects tasks before it logs the exception, and that is what the learner needs.
            Await.result("the loop, which rejects tasks, to end", loop.terminationFuture());
            throw rejected;
        }
    }

    /** Keeps the loop inside a task until the latch that this returns is counted down. */
    static CountDownLatch hold(EventLoop loop) {
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        loop.execute(() -> {
            entered.countDown();
            Await.latch("the test to let the loop go on", release);
        });
        Await.latch("a task to run on the loop", entered);
        return release;
    }

    /** Waits until the loop has run the tasks so far, selected again, and served what that found. */
    static void settle(EventLoop loop) {
        CountDownLatch passed = new CountDownLatch(1);
        loop.execute(() -> ((NioEventLoop) loop).runAfterNextSelect(() -> loop.execute(passed::countDown)));
        Await.latch("the loop to make another pass", passed);
    }

    static NioServerSocketChannel newServerChannel() {
        return new NioServerSocketChannel(ChannelFixtures::newPipeline);
    }

    static NioSocketChannel newClient() {
        return new NioSocketChannel(ChannelFixtures::newPipeline);
    }

    /** Returns a client whose connect never ends, as if the peer did not answer. */
    static NioSocketChannel newStalledClient() {
        return Seams.stalledClient();
    }

    /** Opens one of the JDK's sockets, connected and still blocking, as an accepted one is. */
    static java.nio.channels.SocketChannel dial(PeerServer server) {
        return Cleanup.closeAfterTest(
                Await.call("a connection", () -> java.nio.channels.SocketChannel.open(server.address())));
    }

    static NioSocketChannel wrap(java.nio.channels.SocketChannel socket) {
        return new NioSocketChannel(null, ChannelFixtures::newPipeline, socket);
    }

    static <C extends Channel> C registered(EventLoop loop, C channel) {
        Await.result("the channel to register", loop.register(channel));
        settle(loop);
        return channel;
    }

    /** Registers the server channel and binds it to a free port. */
    static <C extends Channel> C listening(EventLoop loop, C serverChannel) {
        Await.result(
                "the server channel to bind", registered(loop, serverChannel).bind(Peer.anyPort()));
        recorderOf(serverChannel).events.await("channelActive");
        return serverChannel;
    }

    static ChannelPipeline newPipeline(Channel channel) {
        Recorder recorder = new Recorder();
        channel.attr(RECORDER).set(recorder);
        Cleanup.afterTest(() -> channel.unsafe().closeForcibly());
        return RecordingPipeline.of(channel, recorder);
    }

    static Recorder recorderOf(Channel channel) {
        return channel.attr(RECORDER).get();
    }

    static Object bytes(String text) {
        return bytes(text.getBytes(UTF_8));
    }

    static Object bytes(byte[] content) {
        return ByteBuffer.wrap(content);
    }

    /** Returns the readable bytes of a message, and leaves it as it is. */
    static byte[] arrayOf(Object message) {
        assertThat(message).as("the message").isInstanceOf(ByteBuffer.class);
        ByteBuffer view = ((ByteBuffer) message).duplicate();
        byte[] content = new byte[view.remaining()];
        view.get(content);
        return content;
    }

    static String textOf(Object message) {
        return new String(arrayOf(message), UTF_8);
    }
}
