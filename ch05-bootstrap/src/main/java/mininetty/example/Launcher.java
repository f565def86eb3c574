package mininetty.example;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.loop.EventExecutorGroup;

/** Gives an example its loops, starts it, and stops it on Ctrl-C. */
final class Launcher {
    private Launcher() {}

    /**
     * Returns once the server is listening; its loops keep the JVM alive. If it cannot start, exits with the cause.
     *
     * @param otherGroups what else the server runs on, to be stopped after the loops
     */
    static void serve(InetSocketAddress address, ServerBootstrap server, EventExecutorGroup... otherGroups) {
        EventLoopGroup boss = new NioEventLoopGroup(1);
        EventLoopGroup workers = new NioEventLoopGroup();
        // The boss goes first, so that no connection arrives at a worker that has gone.
        List<EventExecutorGroup> groups = new ArrayList<>(List.of(boss, workers));
        groups.addAll(List.of(otherGroups));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> groups.forEach(Launcher::stop), "stop"));

        ChannelFuture bound = server.group(boss, workers).bind(address).awaitUninterruptibly();
        Throwable cause = bound.cause();
        if (cause != null) {
            System.err.println("error: cannot listen on " + text(address) + ": " + cause.getMessage());
            System.exit(1);
        } else if (bound.channel().localAddress() instanceof InetSocketAddress local) {
            System.out.println("listening on " + text(new InetSocketAddress(address.getAddress(), local.getPort())));
        }
    }

    private static void stop(EventExecutorGroup group) {
        try {
            // Not for ever: a handler that is stuck must not make Ctrl-C useless.
            group.shutdownGracefully(0, 2, TimeUnit.SECONDS).await(3, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the address as {@code HOST:PORT}. */
    static String text(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
