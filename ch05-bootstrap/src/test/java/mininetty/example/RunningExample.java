package mininetty.example;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.listen;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.bootstrap.Wiring;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.SocketChannel;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;

/** An example server on a free port, with small socket buffers so that they are soon full. */
@NotOnNetty("the example servers")
final class RunningExample {
    static final int SOCKET_BUFFER_BYTES = 64 * 1024;

    private final BlockingQueue<SocketChannel> accepted = new LinkedBlockingQueue<>();
    private final List<SocketChannel> children = new ArrayList<>();
    private final EventLoopGroup workers;
    private final SocketAddress address;

    RunningExample(ServerBootstrap example) {
        this(example, newGroup("worker", 1));
    }

    RunningExample(ServerBootstrap example, EventLoopGroup workers) {
        this.workers = workers;
        example.group(newGroup("boss", 1), workers)
                .childOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .childOption(ChannelOption.SO_RCVBUF, 4 * SOCKET_BUFFER_BYTES)
                .handler(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelRead(ChannelHandlerContext ctx, Object child) {
                        accepted.add((SocketChannel) child);
                        ctx.fireChannelRead(child);
                    }
                });
        address = listen(example).localAddress();
    }

    /** Raises the water marks out of reach, so that the server may come to owe a client a lot. */
    static ServerBootstrap neverUnwritable(ServerBootstrap example) {
        return example.childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(1 << 29, 1 << 30));
    }

    /** Returns bytes that show it if any of them are lost, repeated or out of order. */
    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    static void assertSameBytes(byte[] received, byte[] sent) {
        assertThat(received.length).as("the number of bytes received").isEqualTo(sent.length);
        assertThat(Arrays.mismatch(received, sent))
                .as("the index of the first wrong byte")
                .isEqualTo(-1);
    }

    /** Connects, and waits until the server has set the connection up. */
    Peer connect() {
        return whenSetUp(Peer.connect(address, SOCKET_BUFFER_BYTES));
    }

    Flooder connectFlooder() {
        int index = children.size();
        return whenSetUp(Flooder.connect(address, () -> !child(index).config().isAutoRead()));
    }

    private <T> T whenSetUp(T client) {
        SocketChannel child = Await.next("the server to accept the connection", accepted);
        Await.until("a worker to take the connection", () -> child.isRegistered() || !child.isOpen());
        Wiring.settle(child.eventLoop());
        children.add(child);
        return client;
    }

    /** Returns the server's end of a connection. The first one made is 0. */
    SocketChannel child(int index) {
        return children.get(index);
    }

    /** Makes a connection behave like a socket that is full, and stays so. */
    void stall(int index) {
        child(index).pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void flush(ChannelHandlerContext ctx) {}
        });
    }

    /** Lets each worker go round its loop, and so read what has arrived. */
    void settle() {
        workers.forEach(Wiring::settle);
    }
}
