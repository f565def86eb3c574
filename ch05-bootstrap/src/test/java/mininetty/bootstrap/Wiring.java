package mininetty.bootstrap;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoopGroup;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.loop.EventExecutor;

/** Short ways to set channels up and to keep in step with their loops. */
public final class Wiring {
    private Wiring() {}

    public static ChannelInitializer<Channel> initializer(Consumer<Channel> setUp) {
        return new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                setUp.accept(channel);
            }
        };
    }

    /** Binds the server to a free loopback port, and returns its server channel. */
    public static Channel listen(ServerBootstrap server) {
        ChannelFuture bound = server.bind(Peer.anyPort());
        Await.result("the bind", bound);
        return bound.channel();
    }

    public static <T> T onLoop(EventExecutor loop, Callable<T> work) {
        return Await.result("a task on the loop", loop.submit(work));
    }

    public static Thread threadOf(EventExecutor loop) {
        return onLoop(loop, Thread::currentThread);
    }

    /** Returns when the loop has run the tasks that it has now, and the timers that are due. */
    public static void settle(EventExecutor loop) {
        onLoop(loop, () -> true);
        Await.result("the loop's due timers", loop.schedule(() -> true, 0, SECONDS));
    }

    /** Keeps the loop inside a task until the test counts the latch down. */
    public static CountDownLatch holdBusy(EventExecutor loop) {
        CountDownLatch release = new CountDownLatch(1);
        loop.execute(() -> Await.latch("the test to release the loop", release));
        return release;
    }

    static EventLoopGroup shutDownGroup() {
        EventLoopGroup group = newGroup("gone", 1);
        Await.done("the group to end", group.shutdownGracefully(0, 0, SECONDS));
        return group;
    }

    public static void awaitClosed(String which, Channel channel) {
        Await.until(which + " to be closed", () -> !channel.isOpen());
    }
}
