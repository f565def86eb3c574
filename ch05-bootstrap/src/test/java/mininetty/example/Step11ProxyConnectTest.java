package mininetty.example;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.listen;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.example.RunningExample.expectReset;
import static mininetty.example.RunningExample.holdNow;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.11", title = "Connect the proxy")
@NotOnNetty("the example servers")
class Step11ProxyConnectTest {
    private final PeerServer target = PeerServer.listen();

    @Test
    @DisplayName("bytes pass from the client to the target, and back")
    void relays() {
        Peer client = new RunningExample(ProxyServer.bootstrap(target.address())).connect();
        Peer server = target.accept();

        client.send("PING");
        server.expect("PING");
        server.send("PONG");
        client.expect("PONG");
    }

    @Test
    @DisplayName("each client gets a connection of its own, on which the target may speak first")
    void pairsConnections() {
        RunningExample proxy = new RunningExample(ProxyServer.bootstrap(target.address()));
        Peer ada = proxy.connect();
        Peer forAda = target.accept();
        Peer bob = proxy.connect();
        Peer forBob = target.accept();

        forBob.send("hello, Bob");
        forAda.send("hello, Ada");

        ada.expect("hello, Ada");
        bob.expect("hello, Bob");
    }

    @Test
    @DisplayName("bytes that a client sends before the target has answered are not lost")
    @Contract("C18")
    void keepsEarlyBytes() {
        EventLoop worker = newGroup("worker", 1).next();
        AtomicBoolean readsTooEarly = new AtomicBoolean();
        ChannelHandler afterSetUp = new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object message) {
                ctx.fireChannelRead(message);
                // On loopback the connect may beat the first read, and hide the loss.
                Channel client = (Channel) message;
                readsTooEarly.set(client.config().isAutoRead()
                        && client.pipeline().names().isEmpty());
            }
        };
        Channel serverChannel =
                listen(ProxyServer.bootstrap(target.address()).group(worker).handler(afterSetUp));
        CountDownLatch release = holdBusy(worker);
        Peer.connect(serverChannel.localAddress()).send("early");

        release.countDown();

        Peer server = target.accept();
        settle(worker);
        assertThat(readsTooEarly)
                .as("the client is read before it has a relay to take the bytes")
                .isFalse();
        server.expect("early");
    }

    @Test
    @DisplayName("both connections share one loop, so a busy neighbour delays neither")
    void staysOnTheClientsLoop() {
        EventLoopGroup workers = newGroup("worker", 2);
        holdBusy(workers.next());
        Peer client = new RunningExample(ProxyServer.bootstrap(target.address()), workers).connect();

        client.send("PING");

        Await.call("the proxy to connect without the help of another loop", target::accept)
                .expect("PING");
    }

    @Test
    @DisplayName("if the target cannot be reached, the client is reset")
    @Contract("B5")
    void unreachableTarget() {
        EventLoop loop = newGroup("loop", 1).next();
        Channel serverChannel = listen(ProxyServer.bootstrap(target.address()).group(loop));
        target.close();
        // Otherwise the reset could fail the client's connect itself.
        CountDownLatch release = holdNow(loop);
        Peer client = Peer.connect(serverChannel.localAddress());

        release.countDown();

        expectReset(client);
    }

    @Test
    @DisplayName("a client that has closed before the target answers leaves no connection behind")
    void clientLeavesEarly() {
        ChannelHandler closesAtOnce = new ChannelInboundHandlerAdapter() {
            @Override
            public void channelActive(ChannelHandlerContext ctx) {
                ctx.close();
            }
        };
        Queue<ChannelHandler> forFirstClient = new LinkedBlockingQueue<>(List.of(closesAtOnce));
        Channel serverChannel = listen(ProxyServer.bootstrap(target.address())
                .group(newGroup("loop", 1))
                .handler(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelRead(ChannelHandlerContext ctx, Object child) {
                        if (!forFirstClient.isEmpty()) {
                            ((Channel) child).pipeline().addLast(forFirstClient.remove());
                        }
                        ctx.fireChannelRead(child);
                    }
                }));
        Peer.connect(serverChannel.localAddress()).expectClosed();
        Peer.connect(serverChannel.localAddress()).send("x");

        // A proxy may also give up before the target has seen anything. Then this is the second client's connection.
        Socket first = target.accept().socket();
        int firstByte = Await.call(
                "the connection of the client that left to end",
                () -> first.getInputStream().read());

        assertThat(firstByte).isIn(-1, (int) 'x');
    }
}
