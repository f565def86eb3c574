package mininetty.example;

import static java.util.concurrent.TimeUnit.DAYS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.listen;
import static mininetty.bootstrap.Wiring.settle;

import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** An example with no reply to finish must not delay Ctrl-C. */
@Supervised
class OpenConnectionsTest {
    private final OpenConnections connections = new OpenConnections();

    @Test
    @DisplayName("a stop does not wait for an idle echo client, nor for one that has left")
    void echo() {
        Channel server = start(EchoServer.bootstrap());
        Peer.connect(server.localAddress()).close();
        Peer client = Peer.connect(server.localAddress());
        client.send("hello");
        client.expect("hello");

        awaitFinished(server);
    }

    @Test
    @DisplayName("a stop does not wait for idle chat clients")
    void chat() {
        Channel server = start(ChatServer.bootstrap(5_000));
        Peer bob = Peer.connect(server.localAddress());
        Peer.connect(server.localAddress()).send("hello\n");
        bob.expect("hello\n");

        awaitFinished(server);
    }

    @Test
    @DisplayName("a stop does not wait for an idle connection through the proxy")
    void proxy() {
        PeerServer target = PeerServer.listen();
        Channel server = start(ProxyServer.bootstrap(target.address()));
        Peer.connect(server.localAddress()).send("hello");
        target.accept().expect("hello");

        awaitFinished(server);
    }

    private Channel start(ServerBootstrap example) {
        return listen(example.group(newGroup("loop", 1)).handler(connections));
    }

    private void awaitFinished(Channel server) {
        settle(server.eventLoop());
        Await.call("every connection to finish", () -> {
            connections.finish(1, DAYS);
            return true;
        });
    }
}
