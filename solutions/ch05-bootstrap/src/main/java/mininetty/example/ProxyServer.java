package mininetty.example;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import mininetty.bootstrap.Bootstrap;
import mininetty.bootstrap.ChannelInitializer;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelFutureListener;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.channel.ChannelOption;
import mininetty.channel.SocketChannel;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.loop.Log;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Connects each client to another server and passes the bytes both ways. Try it with {@code --to 127.0.0.1:6379} and
 * {@code redis-cli -p 8009}.
 */
public final class ProxyServer {
    private ProxyServer() {}

    public static void main(String[] args) {
        Arguments arguments = Arguments.parse(args, "--to");
        Launcher.serve(arguments.listenAddress(8009), bootstrap(arguments.remoteAddress("--to")));
    }

    /** Returns the server, lacking only its loops and its address. */
    public static ServerBootstrap bootstrap(InetSocketAddress target) {
        return new ServerBootstrap()
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false) // There is nowhere to send the bytes yet.
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel client) {
                        connect(client, target);
                    }
                });
    }

    /**
     * Connects to the target on the client's own loop, so that the two channels never need a lock or a hop. The new
     * {@link NioSocketChannel} gets a {@link #relayTo} the client. Once it is connected, the client gets one to it and
     * turns auto-read on; if the client has closed by then, so does the new channel. If it cannot connect, that is a
     * case for {@link #unreachable}.
     */
    private static void connect(SocketChannel client, InetSocketAddress target) {
        // STEP 5.11: Open the second connection, and tie the two together.
        ChannelFuture connecting = new Bootstrap()
                .group(client.eventLoop())
                .channel(NioSocketChannel.class)
                .handler(relayTo(client))
                .connect(target);
        connecting.addListener(done -> {
            if (!done.isSuccess()) {
                unreachable(client, target, done.cause());
            } else if (!client.isOpen()) {
                connecting.channel().close();
            } else {
                client.pipeline().addLast(relayTo((SocketChannel) connecting.channel()));
                client.config().setAutoRead(true);
            }
        });
    }

    private static void unreachable(Channel client, InetSocketAddress target, @Nullable Throwable cause) {
        Log.warn(ProxyServer.class, "Cannot reach " + Launcher.text(target) + ": " + cause, null);
        client.close();
    }

    private static ChannelHandler relayTo(SocketChannel peer) {
        return new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                channel.config().setAllowHalfClosure(true);
                channel.pipeline().addLast(new Relay(channel, peer), new CloseOnError());
            }
        };
    }

    /** Sits in the pipeline of {@code own}, and passes what happens there on to {@code peer}. */
    private static final class Relay extends ChannelInboundHandlerAdapter {
        private final SocketChannel own;
        private final SocketChannel peer;

        Relay(SocketChannel own, SocketChannel peer) {
            this.own = own;
            this.peer = peer;
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            peer.write(message);
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {
            peer.flush();
        }

        /** The bytes that pile up in this channel come from the peer, so it is the peer that has to pause. */
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) {
            // STEP 5.12: Push back on the other side. [until then: nothing]
            peer.config().setAutoRead(own.isWritable());
        }

        /**
         * On a {@link ChannelInputShutdownEvent}: {@link #drainPeer}, then shuts its output down. If our own output is
         * shut down by then, both directions are over, and this channel closes.
         */
        @Override
        public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            // STEP 5.12: Pass the end of the stream on, behind the last byte. [until then: own.close();]
            if (event instanceof ChannelInputShutdownEvent) {
                drainPeer().addListener(drained -> {
                    peer.shutdownOutput();
                    if (own.isOutputShutdown()) {
                        own.close();
                    }
                });
            }
        }

        /**
         * {@link #drainPeer}, then closes it. Meanwhile it has to read, even if we had paused it: its far end may not
         * take our last bytes before it has got rid of its own.
         */
        @Override
        public void channelInactive(ChannelHandlerContext ctx) {
            // STEP 5.12: Deliver what has arrived, and hang up. [until then: peer.close();]
            peer.config().setAutoRead(true);
            drainPeer().addListener(ChannelFutureListener.CLOSE);
        }

        /** Returns a future that is done when all that was written to the peer has been sent, or has failed. */
        private ChannelFuture drainPeer() {
            return peer.writeAndFlush(ByteBuffer.allocate(0));
        }
    }
}
