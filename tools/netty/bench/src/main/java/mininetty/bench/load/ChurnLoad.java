package mininetty.bench.load;

import java.io.IOException;
import java.net.SocketAddress;

/** Connections that each send one batch, read the reply and hang up. */
public final class ChurnLoad extends Load {
    private int opened;

    public ChurnLoad(SocketAddress server, Traffic traffic) throws IOException {
        super(server, traffic);
    }

    @Override
    void begin() throws IOException {
        for (int i = 0; i < traffic.connections(); i++) {
            call(System.nanoTime());
        }
    }

    @Override
    void replied(Client client, long now) throws IOException {
        client.close();
        if (hasTimeLeft(now)) {
            call(now);
        }
    }

    private void call(long now) throws IOException {
        request(newClient(Sockets.connect(server), opened++), now);
    }
}
