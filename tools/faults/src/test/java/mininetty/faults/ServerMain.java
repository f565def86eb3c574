package mininetty.faults;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.Channel;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.example.ChatServer;
import mininetty.example.EchoServer;
import mininetty.example.HttpServer;
import mininetty.example.ProxyServer;

/** Starts one of the examples through its own {@code main}, or one of the {@link Scenarios}, with a {@link Probe}. */
final class ServerMain {
    /** The shutdown waits for this many clients, so that none finds the port closed. */
    static final int SHUTDOWN_CLIENTS = 16;

    private ServerMain() {}

    public static void main(String[] args) throws InterruptedException {
        Probe.start();
        String[] anyPort = {"--port", "0"};
        switch (args[0]) {
            case "echo" -> EchoServer.main(anyPort);
            case "chat" -> ChatServer.main(anyPort);
            case "http" -> HttpServer.main(anyPort);
            case "proxy" -> ProxyServer.main(new String[] {"--port", "0", "--to", args[1]});
            case "shutdown" -> shutDownUnderLoad();
            default -> listen(Scenarios.named(args[0]), new NioEventLoopGroup(2));
        }
    }

    private static InetSocketAddress listen(ServerBootstrap server, EventLoopGroup loops) throws InterruptedException {
        var address = (InetSocketAddress)
                server.group(loops).bind("127.0.0.1", 0).sync().channel().localAddress();
        System.out.println("listening on 127.0.0.1:" + address.getPort());
        return address;
    }

    /** Writes to every client from this thread, shuts down in the middle of that, and lets {@code main} return. */
    private static void shutDownUnderLoad() throws InterruptedException {
        EventLoopGroup loops = new NioEventLoopGroup(2);
        Set<Channel> clients = ConcurrentHashMap.newKeySet();
        InetSocketAddress address = listen(Scenarios.tracking(clients), loops);
        ByteBuffer block = ByteBuffer.allocate(4096);
        while (!loops.isTerminated()) {
            for (Channel client : clients) {
                if (client.isWritable() || loops.isShuttingDown()) {
                    Scenarios.watch(client.writeAndFlush(block));
                }
            }
            if (Probe.counter("active").sum() >= SHUTDOWN_CLIENTS
                    && Probe.counter("promises").sum() > 50_000) {
                loops.shutdownGracefully(100, 300, TimeUnit.MILLISECONDS);
            }
            Thread.sleep(1); // Paces the writes that ignore writability.
        }
        EventLoopGroup again = new NioEventLoopGroup(1);
        Scenarios.tracking(clients).group(again).bind(address).sync();
        again.shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
        System.out.println("pending promises: "
                + (Probe.counter("promises").sum() - Probe.counter("completed").sum()));
        System.out.println("open channels: "
                + clients.stream()
                        .filter(c -> c.isOpen() || !c.closeFuture().isDone())
                        .count());
        System.out.println("missed channelInactive: "
                + (Probe.counter("active").sum() - Probe.counter("inactive").sum()));
    }
}
