package mininetty.example;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.listen;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketAddress;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.bootstrap.Wiring;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoop;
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

    /** Checks that the next read finds a reset: no more bytes, and no clean end of the stream. */
    static void expectReset(Peer peer) {
        String found = Await.call("the connection to be reset", () -> {
            try {
                return peer.socket().getInputStream().read() < 0 ? "a clean end of the stream" : "one more byte";
            } catch (SocketException reset) {
                return "a reset";
            }
        });
        assertThat(found).as("what the far end reads next").isEqualTo("a reset");
    }

    /** Returns when the loop is inside a task, where it stays until the test counts the latch down. */
    static CountDownLatch holdNow(EventLoop loop) {
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        loop.execute(() -> {
            entered.countDown();
            Await.latch("the test to release the loop", release);
        });
        Await.latch("the loop to start a task", entered);
        return release;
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

    /** Makes a connection behave like a socket that is full, until {@link Stall#flush} is called. */
    Stall stall(int index) {
        Stall stall = new Stall(child(index));
        child(index).pipeline().addFirst(stall);
        return stall;
    }

    /** Swallows the flushes of one connection. */
    static final class Stall extends ChannelOutboundHandlerAdapter {
        private final SocketChannel channel;

        private Stall(SocketChannel channel) {
            this.channel = channel;
        }

        @Override
        public void flush(ChannelHandlerContext ctx) {}

        /** Sends what has been written so far. Later writes are held again. */
        void flush() {
            Objects.requireNonNull(channel.pipeline().context(this)).flush();
        }
    }

    /** Fires a user event on a connection, and tells whether it has passed all of the example's handlers. */
    boolean passesOn(int index, Object event) {
        AtomicBoolean arrived = watchFor(index, event);
        child(index).pipeline().fireUserEventTriggered(event);
        settle();
        return arrived.get();
    }

    /** Returns a flag that is set when the user event reaches the end of a connection's pipeline. */
    AtomicBoolean watchFor(int index, Object expected) {
        AtomicBoolean arrived = new AtomicBoolean();
        child(index).pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
                if (event.equals(expected)) {
                    arrived.set(true);
                }
            }
        });
        return arrived;
    }

    /** Lets each worker go round its loop, and so read what has arrived. */
    void settle() {
        workers.forEach(Wiring::settle);
    }
}
