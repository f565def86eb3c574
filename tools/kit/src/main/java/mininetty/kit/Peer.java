package mininetty.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;

/** The other end of a connection: a plain blocking socket on loopback, closed after the test. */
public final class Peer implements AutoCloseable {
    private final Socket socket;

    private interface Action {
        void run() throws IOException;
    }

    Peer(Socket socket) {
        this.socket = socket;
        RunningTest.ofCaller().ifPresent(test -> test.cleanups.add(this));
        perform("TCP_NODELAY to be set", () -> socket.setTcpNoDelay(true));
    }

    /** Port 0 on loopback: binding to it picks a free port. */
    public static InetSocketAddress anyPort() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }

    /** An address that refuses connections, because its listener has just closed. */
    public static InetSocketAddress refusingAddress() {
        try (PeerServer server = PeerServer.listen()) {
            return server.address();
        }
    }

    public static Peer connect(SocketAddress address) {
        Peer peer = new Peer(new Socket());
        perform("a connection to " + address, () -> peer.socket.connect(address));
        return peer;
    }

    /** Connects with a small receive buffer, so that a writer soon finds the socket full. */
    public static Peer connect(SocketAddress address, int receiveBufferBytes) {
        Peer peer = new Peer(new Socket());
        perform("a connection to " + address, () -> {
            peer.socket.setReceiveBufferSize(receiveBufferBytes);
            peer.socket.connect(address);
        });
        return peer;
    }

    public void send(String text) {
        send(text.getBytes(UTF_8));
    }

    public void send(byte[] bytes) {
        perform(
                "the other side to take " + bytes.length + " bytes",
                () -> socket.getOutputStream().write(bytes));
    }

    /** Reads exactly so many bytes. */
    public byte[] read(int count) {
        byte[] bytes = new byte[count];
        for (int filled = 0; filled < count; ) {
            int offset = filled;
            String what = count + " bytes at the peer, which has got " + offset;
            int read = Await.call(what, () -> socket.getInputStream().read(bytes, offset, count - offset));
            if (read < 0) {
                throw new AssertionError("The stream ended after " + filled + " of " + count + " bytes");
            }
            filled += read;
        }
        return bytes;
    }

    public String readText(int byteCount) {
        return new String(read(byteCount), UTF_8);
    }

    /** Reads up to the next LF, and returns the line without its LF or CRLF. */
    public String readLine() {
        return Await.call("a whole line at the peer", () -> {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next = readByte(); next != '\n'; next = readByte()) {
                if (next < 0) {
                    throw new AssertionError("The stream ended inside the line \"" + line.toString(UTF_8) + "\"");
                }
                line.write(next);
            }
            return line.toString(UTF_8).replaceFirst("\r\\z", "");
        });
    }

    public byte[] readToEnd() {
        return Await.call(
                "the end of the stream at the peer",
                () -> socket.getInputStream().readAllBytes());
    }

    /** Reads as many bytes as the text has, and checks that they are the text. */
    public void expect(String text) {
        String actual = readText(text.getBytes(UTF_8).length);
        if (!actual.equals(text)) {
            throw new AssertionError("The peer received \"" + actual + "\", expected \"" + text + "\"");
        }
    }

    /** Checks that the stream ends in good order, with no more bytes. */
    public void expectEof() {
        requireEnd(Await.call("the end of the stream at the peer", this::readByte));
    }

    /** Like {@link #expectEof}, but takes a reset too, which is what closing with unread input sends. */
    public void expectClosed() {
        requireEnd(Await.call("the other side to close the connection", () -> {
            try {
                return readByte();
            } catch (SocketException reset) {
                return -1;
            }
        }));
    }

    /** The number of bytes that have arrived and are not read yet. */
    public int available() {
        return Await.call(
                "the count of unread bytes", () -> socket.getInputStream().available());
    }

    /** Sends end of stream, and can still read. */
    public void halfClose() {
        perform("the peer to half-close", socket::shutdownOutput);
    }

    /** Closes with a TCP reset, so the other side's next read or write fails. */
    public void reset() {
        perform("SO_LINGER to be set", () -> socket.setSoLinger(true, 0));
        close();
    }

    public InetSocketAddress localAddress() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    public Socket socket() {
        return socket;
    }

    @Override
    public void close() {
        closeUnchecked(socket);
    }

    static void closeUnchecked(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int readByte() throws IOException {
        return socket.getInputStream().read();
    }

    private static void requireEnd(int next) {
        if (next >= 0) {
            throw new AssertionError("Expected the end of the stream, but the peer got one more byte: " + next);
        }
    }

    private static void perform(String what, Action action) {
        Await.call(what, () -> {
            action.run();
            return true;
        });
    }
}
