package mininetty.example;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.function.BooleanSupplier;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.NotOnNetty;

/** A peer that sends without reading until the server pushes back. Its writes never block, so it can tell when. */
@NotOnNetty("the example servers")
final class Flooder {
    /** Far more than the sockets between a sender and a receiver can hold. */
    private static final int FAR_TOO_MUCH = 48 << 20;

    private static final int REFUSALS_IN_A_ROW = 8;

    private final SocketChannel socket;

    /** A socket also refuses bytes while the kernel is behind, so a refusal counts only when this is true. */
    private final BooleanSupplier serverHasPaused;

    private ByteBuffer repeated = ByteBuffer.allocate(0);

    private Flooder(SocketChannel socket, BooleanSupplier serverHasPaused) throws IOException {
        this.serverHasPaused = serverHasPaused;
        this.socket = Cleanup.closeAfterTest(socket);
        socket.socket().setSendBufferSize(RunningExample.SOCKET_BUFFER_BYTES);
        socket.socket().setReceiveBufferSize(2 * RunningExample.SOCKET_BUFFER_BYTES);
        socket.socket().setTcpNoDelay(true);
    }

    static Flooder connect(SocketAddress address, BooleanSupplier serverHasPaused) {
        return Await.call("a connection to " + address, () -> {
            Flooder flooder = new Flooder(SocketChannel.open(), serverHasPaused);
            flooder.socket.connect(address);
            return flooder;
        });
    }

    static Flooder accept(ServerSocketChannel target, BooleanSupplier serverHasPaused) {
        return Await.call("the proxy to connect to its target", () -> new Flooder(target.accept(), serverHasPaused));
    }

    /** Sends the message over and over until the server takes no more. Returns how many bytes that was. */
    int sendUntilPushedBack(byte[] message, RunningExample server) {
        repeated = ByteBuffer.wrap(message);
        return Await.call("the server to push back", () -> {
            socket.configureBlocking(false);
            int sent = 0;
            for (int refusals = 0; refusals < REFUSALS_IN_A_ROW; ) {
                int taken = socket.write(repeated.hasRemaining() ? repeated : repeated.rewind());
                sent += taken;
                refusals = taken == 0 && serverHasPaused.getAsBoolean() ? refusals + 1 : 0;
                if (sent > FAR_TOO_MUCH) {
                    throw new AssertionError("The server has read 48 MiB that it cannot pass on, and goes on reading");
                }
                if (taken == 0) {
                    server.settle();
                }
            }
            socket.configureBlocking(true);
            return sent;
        });
    }

    /** Returns the first {@code count} bytes of the flood. */
    byte[] sentBytes(int count) {
        byte[] bytes = new byte[count];
        for (int at = 0; at < count; at += repeated.capacity()) {
            repeated.get(0, bytes, at, Math.min(repeated.capacity(), count - at));
        }
        return bytes;
    }

    /** Sends the rest of the message that the flood stopped in, and ends the stream. */
    void finish() {
        Await.call("the server to read again", () -> {
            socket.write(repeated);
            return socket.shutdownOutput();
        });
    }

    /** Sends the bytes, and waits for the server to make room for them. */
    void send(byte[] bytes) {
        Await.call("the server to read again", () -> socket.write(ByteBuffer.wrap(bytes)));
    }

    byte[] read(int count) {
        return Await.call(count + " bytes; a server that has paused must resume", () -> input().readNBytes(count));
    }

    InputStream input() throws IOException {
        return socket.socket().getInputStream();
    }

    void reset() throws IOException {
        socket.socket().setSoLinger(true, 0);
        socket.close();
    }
}
