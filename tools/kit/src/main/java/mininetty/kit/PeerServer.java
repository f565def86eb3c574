package mininetty.kit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** A plain blocking listener on a free loopback port, closed after the test. */
public final class PeerServer implements AutoCloseable {
    private final ServerSocket socket;

    private PeerServer() throws IOException {
        socket = new ServerSocket();
        RunningTest.ofCaller().ifPresent(test -> test.cleanups.add(this));
    }

    public static PeerServer listen() {
        return Await.call("a free port", () -> new PeerServer().bind());
    }

    /** Gives accepted peers a small receive buffer, so that a writer soon finds the socket full. */
    public static PeerServer listen(int receiveBufferBytes) {
        return Await.call("a free port", () -> {
            PeerServer server = new PeerServer();
            server.socket.setReceiveBufferSize(receiveBufferBytes);
            return server.bind();
        });
    }

    private PeerServer bind() throws IOException {
        socket.bind(Peer.anyPort());
        return this;
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    public Peer accept() {
        return new Peer(Await.call("a client to connect to " + address(), socket::accept));
    }

    @Override
    public void close() {
        Peer.closeUnchecked(socket);
    }
}
