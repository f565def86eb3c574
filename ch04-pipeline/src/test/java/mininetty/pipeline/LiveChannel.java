package mininetty.pipeline;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.pipeline.Ch04Fixtures.newLoop;
import static mininetty.pipeline.Ch04Fixtures.newSocketChannel;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.EventLoopGroup;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutorGroup;

/** A real channel on a real loop, for the tests in which a thread or a socket is the point. */
final class LiveChannel {
    final Channel channel;
    final ChannelPipeline pipeline;
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final EventLoopGroup loop = newLoop(threads);

    LiveChannel() {
        this(newSocketChannel());
    }

    LiveChannel(Channel channel) {
        this.channel = channel;
        pipeline = channel.pipeline();
    }

    /** Adds the handlers, registers, and waits until the loop has done all that goes with that. */
    LiveChannel register(ChannelHandler... handlers) {
        pipeline.addLast(handlers);
        Await.result("the registration", startRegistering());
        settle();
        return this;
    }

    ChannelFuture startRegistering() {
        return loop.register(channel);
    }

    /** Connects to a plain socket, and returns that. */
    Peer connect() {
        PeerServer server = PeerServer.listen();
        Await.result("the connect", onLoop(() -> channel.connect(server.address())));
        settle();
        return server.accept();
    }

    <T> T onLoop(Callable<T> work) {
        return Await.result("a task on the loop", loop.submit(work));
    }

    /** Waits for the tasks that the loop has now. */
    void settle() {
        onLoop(() -> true);
    }

    CountDownLatch holdLoop() {
        return hold(loop);
    }

    /** Keeps the group's next executor inside a task until the test counts the latch down. */
    static CountDownLatch hold(EventExecutorGroup group) {
        CountDownLatch release = new CountDownLatch(1);
        group.execute(() -> Await.latch("the test to release the executor", release));
        return release;
    }

    static void shutDown(EventExecutorGroup group) {
        Await.done("the executor's end", group.shutdownGracefully(0, 0, SECONDS));
    }

    Thread loopThread() {
        return threads.only();
    }
}
