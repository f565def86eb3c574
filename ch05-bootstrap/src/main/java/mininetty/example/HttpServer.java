package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import mininetty.bootstrap.ChannelInitializer;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelOption;
import mininetty.channel.SocketChannel;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.group.DefaultEventExecutorGroup;
import mininetty.loop.EventExecutorGroup;
import mininetty.pipeline.IdleStateHandler;
import mininetty.pipeline.SimpleChannelInboundHandler;

/**
 * A small HTTP/1.1 server. Try it with {@code curl http://127.0.0.1:8080/}.
 *
 * <pre>
 * GET  /      a greeting
 * POST /echo  the request's body
 * GET  /slow  an answer after a second of blocking work
 * </pre>
 */
public final class HttpServer {
    private static final HttpResponse GREETING = HttpResponse.text("200 OK", "Hello from mini-netty");
    private static final HttpResponse SLOW_ANSWER = HttpResponse.text("200 OK", "That took a while");
    private static final HttpResponse NOT_FOUND = HttpResponse.text("404 Not Found", "There is no such page");

    private HttpServer() {}

    /** Stands for a database query, or anything else that keeps its thread waiting. */
    @FunctionalInterface
    public interface BlockingWork {
        void run() throws Exception;
    }

    public static void main(String[] args) {
        InetSocketAddress address = Arguments.parse(args).listenAddress(8080);
        EventExecutorGroup slowGroup = new DefaultEventExecutorGroup(16);
        Launcher.serve(address, bootstrap(slowGroup, () -> Thread.sleep(1_000), 30_000), slowGroup);
    }

    /**
     * Returns the server, lacking only its loops and its address.
     *
     * @param slowGroup where {@code /slow} does its {@code slowWork}
     * @param idleMillis how long a connection may be silent
     */
    public static ServerBootstrap bootstrap(EventExecutorGroup slowGroup, BlockingWork slowWork, long idleMillis) {
        return new ServerBootstrap()
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                // Left alone, the kernel buffers megabytes, and a client that is slowly reading them looks idle.
                .childOption(ChannelOption.SO_SNDBUF, 256 * 1024)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        channel.pipeline()
                                .addLast(new IdleStateHandler(0, 0, idleMillis, TimeUnit.MILLISECONDS))
                                .addLast(new HttpRequestDecoder(), new HttpConnectionHandler())
                                .addLast(new Router(slowGroup, slowWork), new CloseOnError());
                    }
                });
    }

    /** Answers what it can without blocking. It runs on the loop. */
    private static final class Router extends SimpleChannelInboundHandler<HttpRequest> {
        private final EventExecutorGroup slowGroup;
        private final BlockingWork slowWork;

        Router(EventExecutorGroup slowGroup, BlockingWork slowWork) {
            super(HttpRequest.class);
            this.slowGroup = slowGroup;
            this.slowWork = slowWork;
        }

        /**
         * Writes one {@link HttpResponse} (an earlier handler flushes), or for "/slow" goes to
         * {@link #passToSlowHandler}. HEAD counts as GET. A known path with the wrong method is
         * {@link HttpResponse#methodNotAllowed}.
         */
        @Override
        protected void channelRead0(ChannelHandlerContext ctx, HttpRequest request) {
            // TODO 5.9: Route the request.
            throw todo("5.9");
        }

        /**
         * Passes the request on to a {@link SlowHandler} that runs on the {@code slowGroup}, just after this handler.
         * The first such request adds it, so that other connections never wait in that group's queues.
         */
        private void passToSlowHandler(ChannelHandlerContext ctx, HttpRequest request) {
            // TODO 5.9: Get the blocking work off the loop.
            throw todo("5.9");
        }
    }

    /** Blocks, which it may: its thread serves no socket. */
    private static final class SlowHandler extends SimpleChannelInboundHandler<HttpRequest> {
        private final BlockingWork work;

        SlowHandler(BlockingWork work) {
            super(HttpRequest.class);
            this.work = work;
        }

        /** Does the {@code work} and sends SLOW_ANSWER, unless the channel has closed while the request waited. */
        @Override
        protected void channelRead0(ChannelHandlerContext ctx, HttpRequest request) throws Exception {
            // TODO 5.9: Work, then answer. No channelReadComplete will flush for you.
            throw todo("5.9");
        }
    }
}
