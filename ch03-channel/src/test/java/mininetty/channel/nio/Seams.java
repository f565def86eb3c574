package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static org.mockito.Mockito.mock;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import mininetty.channel.ChannelOutboundBuffer;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.TrackedThreads;
import org.mockito.invocation.InvocationOnMock;

/** Loops and channels with one part replaced, for what a real clock or socket will not do on demand. */
@NotOnNetty("our seams")
final class Seams {
    private Seams() {}

    /** Has another thread act at this very point, while the caller stands still. */
    static void onAnotherThread(Runnable action) {
        Await.result("another thread", new TrackedThreads("other").start(Executors.callable(action)));
    }

    static ClockedLoop loopOn(LongSupplier clock) {
        return loopOn(clock, Await.call("a selector", Selector::open));
    }

    static ClockedLoop loopOn(LongSupplier clock, Selector selector) {
        TrackedThreads threads = new TrackedThreads("nio");
        return ChannelFixtures.stopAfterTest(new ClockedLoop(threads, clock, selector), threads);
    }

    /** A loop whose time is the test's. */
    static final class ClockedLoop extends NioEventLoop {
        private final LongSupplier clock;
        private final long createdAt;

        private ClockedLoop(TrackedThreads threads, LongSupplier clock, Selector selector) {
            super(null, threads, selector);
            this.clock = clock;
            createdAt = clock.getAsLong();
        }

        @Override
        public long nanoTime() {
            return clock.getAsLong() - createdAt;
        }

        boolean hasTimers() {
            return nanosUntilNextTimer() != Long.MAX_VALUE;
        }
    }

    /** Returns a server channel whose {@code readMessage} goes through {@code accept}. It needs a client to wake it. */
    static NioServerSocketChannel serverChannelWith(Accept accept) {
        return new NioServerSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            Object readMessage() throws IOException {
                return accept.instead(super::readMessage);
            }
        };
    }

    interface Accept {
        Object instead(RealAccept real) throws IOException;
    }

    interface RealAccept {
        Object accept() throws IOException;
    }

    /** Returns a client whose connect succeeds within the call, as it may on loopback. */
    static NioSocketChannel instantClient(Runnable meanwhile) {
        return clientThatReports(true, meanwhile);
    }

    /** Returns a client whose connect never succeeds within the call, and always at its {@code connectReady}. */
    static NioSocketChannel lateClient() {
        return clientThatReports(false, () -> {});
    }

    /** Returns a client whose socket says "not yet" for ever. */
    static NioSocketChannel stalledClient() {
        return clientWith((real, call) ->
                call.getMethod().getName().matches("connect|finishConnect") ? false : passOn(call, real));
    }

    /** Its socket is connected when {@code connect} returns, whatever that reports. */
    private static NioSocketChannel clientThatReports(boolean connectedAtOnce, Runnable meanwhile) {
        return clientWith((real, call) -> {
            Object result = passOn(call, real);
            if (!call.getMethod().getName().equals("connect")) {
                return result;
            }
            while (!real.finishConnect()) {
                Thread.onSpinWait();
            }
            meanwhile.run();
            return connectedAtOnce;
        });
    }

    private interface SocketCalls {
        Object answer(java.nio.channels.SocketChannel real, InvocationOnMock call) throws Throwable;
    }

    /** Returns a client whose ConnectAttempt gets a mock, which stands in front of the real socket. */
    private static NioSocketChannel clientWith(SocketCalls calls) {
        java.nio.channels.SocketChannel real = Await.call("a socket", java.nio.channels.SocketChannel::open);
        java.nio.channels.SocketChannel staged =
                mock(java.nio.channels.SocketChannel.class, call -> calls.answer(real, call));
        return new NioSocketChannel(null, ChannelFixtures::newPipeline, real) {
            @Override
            java.nio.channels.SocketChannel javaChannel() {
                return staged;
            }
        };
    }

    private static Object passOn(InvocationOnMock call, Object real) throws Throwable {
        try {
            return call.getMethod().invoke(real, call.getArguments());
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** A connection that lets a test stand between it and its socket. */
    static final class Tapped extends NioSocketChannel {
        final AtomicInteger socketWrites = new AtomicInteger();
        volatile int bytesPerWrite = 64 * 1024;
        volatile IOException readFailure;

        /** Makes the next write report a full socket, although the real one has room. */
        volatile boolean fullOnce;

        private final java.nio.channels.SocketChannel socket;

        Tapped(java.nio.channels.SocketChannel socket) {
            super(null, ChannelFixtures::newPipeline, socket);
            this.socket = socket;
        }

        ChannelOutboundBuffer buffer() {
            return outbound();
        }

        @Override
        Object readMessage() throws IOException {
            if (readFailure != null) {
                throw readFailure;
            }
            return super.readMessage();
        }

        @Override
        boolean writeOnce(ChannelOutboundBuffer outbound) throws IOException {
            socketWrites.incrementAndGet();
            if (fullOnce) {
                fullOnce = false;
                return false;
            }
            return outbound.writeTo(socket, ByteBuffer.allocate(bytesPerWrite));
        }
    }

    /** Returns a registered {@link Tapped} connection to the server. */
    static Tapped tapped(EventLoop loop, PeerServer server) {
        Tapped channel = registered(loop, new Tapped(dial(server)));
        recorderOf(channel).events.clear();
        return channel;
    }

    /** Returns a connection that only notes what its key was ready for, and then loses interest in that. */
    static NioSocketChannel notingReadiness(java.nio.channels.SocketChannel socket, Recorder notes) {
        return new NioSocketChannel(null, ChannelFixtures::newPipeline, socket) {
            @Override
            void connectReady() {
                note(SelectionKey.OP_CONNECT, "connectReady");
            }

            @Override
            void writeReady() {
                note(SelectionKey.OP_WRITE, "writeReady");
            }

            @Override
            void readReady() {
                note(SelectionKey.OP_READ, "readReady");
            }

            private void note(int op, String call) {
                setInterest(op, false);
                notes.record(call);
            }
        };
    }

    /** Waits until a selector of the test's own finds the channel's socket ready. Its loop must not serve it first. */
    static void awaitReady(AbstractNioChannel channel, int op) {
        Await.call("the socket to be ready", () -> {
            try (Selector probe = Selector.open()) {
                ((SelectableChannel) channel.socketForOptions()).register(probe, op);
                return probe.select();
            }
        });
    }
}
