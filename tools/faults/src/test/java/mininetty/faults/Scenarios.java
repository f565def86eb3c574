package mininetty.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.function.Consumer;
import mininetty.bootstrap.ChannelInitializer;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelOption;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.codec.LengthFieldBasedFrameDecoder;
import mininetty.codec.LineBasedFrameDecoder;
import mininetty.codec.StringDecoder;
import mininetty.example.ChatServer;
import mininetty.example.EchoServer;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import mininetty.pipeline.SimpleChannelInboundHandler;

/** Small servers that each meet one fault. */
final class Scenarios {
    static final int MAX_FRAME = 8 * 1024 * 1024 + 8;

    private Scenarios() {}

    static ServerBootstrap named(String name) {
        return switch (name) {
            case "counted echo" -> EchoServer.bootstrap().handler(new CountChildren());
            // With the example's five seconds, a stall of the test would get the client that does read dropped.
            case "patient chat" -> ChatServer.bootstrap(15_000);
            case "lines" -> serving(p -> p.addLast(new LineBasedFrameDecoder(MAX_FRAME), new Measure()));
            case "frames" -> serving(p -> p.addLast(lengthFields(4), new Measure()));
            case "wide frames" -> serving(p -> p.addLast(lengthFields(8), new Measure()));
            case "trickled lines" ->
                serving(p -> p.addLast(new Trickle(), new LineBasedFrameDecoder(MAX_FRAME), new Measure()));
            case "trickled frames" -> serving(p -> p.addLast(new Trickle(), lengthFields(4), new Measure()));
            case "commands" ->
                serving(p -> p.addLast(new LineBasedFrameDecoder(80), new StringDecoder(), new Obey()))
                        // Or the kernel's buffer would swallow most of a small write, and none of a large one.
                        .childOption(ChannelOption.SO_SNDBUF, 128 * 1024);
            default -> throw new IllegalArgumentException("no scenario " + name);
        };
    }

    /** Echoes, and adds each client to the set. */
    static ServerBootstrap tracking(Set<Channel> clients) {
        return serving(p -> {
            clients.add(p.channel());
            p.addLast(new CountLife(), new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext ctx, Object message) {
                    watch(ctx.writeAndFlush(message));
                }

                @Override
                public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                    watch(ctx.close());
                }
            });
        });
    }

    static void watch(ChannelFuture future) {
        Probe.count("promises");
        future.addListener(done -> Probe.count("completed"));
    }

    private static ChannelHandler lengthFields(int bytes) {
        return new LengthFieldBasedFrameDecoder(MAX_FRAME, 0, bytes, 0, bytes);
    }

    private static ServerBootstrap serving(Consumer<ChannelPipeline> handlers) {
        return new ServerBootstrap().channel(NioServerSocketChannel.class).childHandler(new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                handlers.accept(channel.pipeline());
            }
        });
    }

    private static void reply(ChannelHandlerContext ctx, Object line) {
        ctx.writeAndFlush(StandardCharsets.UTF_8.encode(line + "\n"));
    }

    private static final class CountChildren extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object child) {
            ((Channel) child).pipeline().addFirst(new CountLife());
            ctx.fireChannelRead(child);
        }
    }

    private static final class CountLife extends ChannelInboundHandlerAdapter {
        private boolean inactive;

        @Override
        public void channelActive(ChannelHandlerContext ctx) {
            Probe.count("active");
            ctx.fireChannelActive();
        }

        @Override
        public void channelInactive(ChannelHandlerContext ctx) {
            Probe.count(inactive ? "inactiveAgain" : "inactive");
            inactive = true;
            ctx.fireChannelInactive();
        }
    }

    /** Passes bytes on 16 at a time, which no real network can be relied on to do. */
    private static final class Trickle extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ByteBuffer bytes = (ByteBuffer) message;
            for (int at = bytes.position(); at < bytes.limit(); at += 16) {
                ctx.fireChannelRead(bytes.slice(at, Math.min(16, bytes.limit() - at)));
            }
        }
    }

    /** Answers each frame with its length, and each exception with its name. */
    private static final class Measure extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object frame) {
            reply(ctx, ((ByteBuffer) frame).remaining());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
            reply(ctx, cause.getClass().getSimpleName());
        }
    }

    /** Does what each line says. Any other line is echoed. */
    private static final class Obey extends SimpleChannelInboundHandler<String> {
        @Override
        protected void channelRead0(ChannelHandlerContext ctx, String line) throws Exception {
            String[] words = line.split(" ", 2);
            switch (words[0]) {
                case "bytes" -> {
                    for (int i = 0, count = Integer.parseInt(words[1]); i < count; i++) {
                        ctx.write(ByteBuffer.wrap(new byte[] {(byte) i}));
                    }
                    ctx.flush();
                }
                case "block" -> {
                    byte[] block = new byte[Integer.parseInt(words[1])];
                    for (int i = 0; i < block.length; i++) {
                        block[i] = (byte) i;
                    }
                    ctx.writeAndFlush(ByteBuffer.wrap(block));
                }
                case "exception" -> throw new IOException("on purpose");
                case "error" -> throw new AssertionError("on purpose");
                case "recursion" -> channelRead0(ctx, line);
                case "allocation" -> reply(ctx, new long[Integer.MAX_VALUE - 8].length);
                default -> reply(ctx, line);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
            reply(ctx, cause.getClass().getSimpleName());
            throw new AssertionError("exceptionCaught fails too");
        }
    }
}
