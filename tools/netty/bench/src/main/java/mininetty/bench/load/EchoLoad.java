package mininetty.bench.load;

import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;

/** Lasting connections, each of which sends batch after batch. */
public final class EchoLoad extends Load {
    private final List<Client> clients = new ArrayList<>();

    public EchoLoad(SocketAddress server, Traffic traffic) throws IOException {
        super(server, traffic);
    }

    @Override
    void begin() throws IOException {
        while (clients.size() < traffic.connections()) {
            clients.add(newClient(Sockets.connect(server), clients.size()));
        }
        for (Client client : clients) {
            request(client, System.nanoTime());
        }
    }

    @Override
    void replied(Client client, long now) throws IOException {
        if (hasTimeLeft(now)) {
            request(client, now);
        }
    }
}
