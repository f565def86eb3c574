package mininetty.bench.load;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;

/** Opens the generator's connections. */
public final class Sockets {
    /** A server that is silent for this long has failed. */
    static final int TIMEOUT_MILLIS = 10_000;

    private Sockets() {}

    /** Returns a connection that closes with a reset, since TIME_WAIT would soon use up the local ports. */
    static SocketChannel connect(SocketAddress server) throws IOException {
        return SocketChannel.open(server).setOption(StandardSocketOptions.SO_LINGER, 0);
    }

    /** Returns a connection on which the server has echoed one byte, an empty line. */
    public static SocketChannel greet(SocketAddress server) throws IOException {
        SocketChannel channel = connect(server);
        try {
            Socket socket = channel.socket();
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write('\n');
            if (socket.getInputStream().read() != '\n') {
                throw new IOException("wrong reply to a connection's first byte");
            }
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }
}
