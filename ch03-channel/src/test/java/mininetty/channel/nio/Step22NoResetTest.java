package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.HOURS;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.dial;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.SelectionKey;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.ChannelFuture;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.22", title = "Close without a reset")
@NotOnNetty("a shutdown that waits for the peer")
class Step22NoResetTest extends ConnectionStory {
    @BeforeEach
    void registerWithoutReading() {
        channel.config().setAutoRead(false);
        register();
    }

    /** Does what one pass of a shutdown does. */
    private void shutdownPass() {
        onLoop(loop, channel::closeWhenFlushed);
    }

    private void receiveUnreadInput() {
        peer.send("unread");
        Seams.awaitReady(channel, SelectionKey.OP_READ);
    }

    @Test
    @DisplayName("with nothing to send and a silent peer, the channel closes at once")
    @Contract("D23")
    void silentPeer() {
        shutdownPass();

        assertThat(channel.isOpen()).as("isOpen()").isFalse();
    }

    @Test
    @DisplayName("a channel that is not connected closes at once")
    @Contract("D23")
    void notConnected() {
        NioSocketChannel client = registered(loop, newClient());

        onLoop(loop, client::closeWhenFlushed);

        assertThat(client.isOpen()).as("isOpen()").isFalse();
    }

    @Test
    @DisplayName("a peer that has sent unread input gets end of stream, and is left to close first")
    @Contract("D23")
    void peerClosesFirst() {
        receiveUnreadInput();

        shutdownPass();
        shutdownPass();
        assertThat(channel.isOpen())
                .as("isOpen() after two passes, while the peer may still send more and get a reset")
                .isTrue();
        peer.expectEof();

        peer.halfClose();
        Seams.awaitReady(channel, SelectionKey.OP_READ);
        shutdownPass();
        assertThat(channel.isOpen())
                .as("isOpen() after the peer's end of stream")
                .isFalse();
    }

    @Test
    @DisplayName("handlers get no input once the shutdown has reached the channel, even if they ask")
    @Contract("D23")
    void noMoreReads() {
        channel.writeAndFlush(bytes(tooMuchForTheSocket()));
        channel.config().setAutoRead(true);
        shutdownPass();

        onLoop(loop, () -> {
            channel.read();
            receiveUnreadInput();
        });
        settle(loop);

        assertThat(handler.messages).as("the messages that handlers got").isEmpty();
    }

    @Test
    @DisplayName("a peer that never stops sending does not keep the loop in one call")
    @Contract("C3")
    void boundedReads() {
        AtomicInteger reads = new AtomicInteger();
        NioSocketChannel flooded = new NioSocketChannel(null, ChannelFixtures::newPipeline, dial(PeerServer.listen())) {
            @Override
            Object readMessage() {
                return reads.incrementAndGet() < 1000 ? bytes("more") : null;
            }
        };
        registered(loop, flooded);

        onLoop(loop, flooded::closeWhenFlushed);

        assertThat(reads).as("the reads in one call").hasValueLessThanOrEqualTo(16);
    }

    @Test
    @DisplayName("a connection that the peer has reset closes at once")
    @Contract("D23")
    void resetByThePeer() {
        peer.reset();
        Seams.awaitReady(channel, SelectionKey.OP_READ);

        shutdownPass();

        assertThat(channel.isOpen()).as("isOpen()").isFalse();
    }

    @Test
    @DisplayName("a peer that goes on sending during a shutdown gets every flushed byte, and no reset")
    @Contract("D23")
    void shutdownWithUnreadInput() {
        byte[] large = tooMuchForTheSocket();
        ChannelFuture sent = channel.writeAndFlush(bytes(large));
        receiveUnreadInput();

        loop.shutdownGracefully(0, 1, HOURS);
        peer.read(large.length - 1000);
        Await.result("the write", sent);
        Await.until("the end of the output", channel::isOutputShutdown);
        peer.send(large);

        assertThat(peer.readToEnd().length)
                .as("how many of the last 1000 bytes arrived")
                .isEqualTo(1000);
        peer.close();
        Await.result("the loop to end", loop.terminationFuture());
        assertThat(handler.messages).isEmpty();
    }
}
