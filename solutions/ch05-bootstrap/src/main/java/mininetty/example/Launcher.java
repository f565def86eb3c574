package mininetty.example;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.loop.Future;
import org.jspecify.annotations.Nullable;

/** The {@code main} that the examples share: reads the arguments, starts the server, and stops it on Ctrl-C. */
final class Launcher {
    private Launcher() {}

    /** Returns once the server is listening; its loops keep the JVM alive. If it cannot start, exits with the cause. */
    static void serve(String[] args, int defaultPort, ServerBootstrap server) {
        InetSocketAddress address;
        try {
            address = new Arguments(args, List.of("--host", "--port")).listenAddress(defaultPort);
        } catch (IllegalArgumentException e) {
            exit(2, e.getMessage());
            return;
        }
        EventLoopGroup boss = new NioEventLoopGroup(1);
        EventLoopGroup workers = new NioEventLoopGroup();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(boss, workers), "stop"));
        ChannelFuture bound = server.group(boss, workers).bind(address).awaitUninterruptibly();
        Throwable cause = bound.cause();
        if (cause != null) {
            exit(1, "cannot listen on " + text(address) + ": " + cause.getMessage());
        } else if (bound.channel().localAddress() instanceof InetSocketAddress local) {
            System.out.println("listening on " + text(new InetSocketAddress(address.getAddress(), local.getPort())));
        }
    }

    /** The boss goes first, so that no connection arrives at a worker that has gone. */
    private static void stop(EventLoopGroup... groups) {
        for (EventLoopGroup group : groups) {
            Future<?> ended = group.shutdownGracefully(0, 2, TimeUnit.SECONDS);
            try {
                // Not for ever: a handler that is stuck must not make Ctrl-C useless.
                ended.await(3, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static String text(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    private static void exit(int status, @Nullable String message) {
        System.err.println("error: " + message);
        System.exit(status);
    }
}
