package mininetty.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Peers that are healthy, but slower than the other side, with the system's own socket buffers. */
@Supervised(seconds = Server.PATIENCE_SECONDS)
class SlowPeersTest {
    private final TrackedThreads threads = new TrackedThreads("sender");

    @Test
    @DisplayName("a chat recipient that reads 400 KB a second gets all of a 6 MB paste")
    void slowRecipient() throws Exception {
        Server server = Server.start("chat");
        List<Peer> clients = ManyConnectionsTest.joinChat(server, 2);
        byte[] piece = "a line of the paste\n".repeat(2_000).getBytes(UTF_8);
        int pieces = 6_000_000 / piece.length;
        threads.start(() -> {
            for (int i = 0; i < pieces; i++) {
                clients.get(0).send(piece);
            }
            return null;
        });

        for (int i = 0; i < pieces; i++) {
            assertThat(Arrays.mismatch(clients.get(1).read(piece.length), piece))
                    .isEqualTo(-1);
            TimeUnit.MILLISECONDS.sleep(100); // The pause is the slowness.
        }

        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("20 of 20 answers pass the proxy when the target answers and closes during an upload")
    @EnabledOnOs(value = OS.LINUX, disabledReason = "other systems may discard unread bytes at a reset")
    void answersDuringUploads() throws Exception {
        PeerServer target = PeerServer.listen();
        Server server = Server.start("proxy", "127.0.0.1:" + target.address().getPort());
        for (int i = 0; i < 20; i++) {
            try (Peer client = server.connect()) {
                threads.start(() -> upload(client));
                try (Peer backend = target.accept()) {
                    backend.read(100_000);
                    backend.send("too large\n");
                }

                client.expect("too large\n");
            }
        }

        threads.awaitEnded();
        assertThat(server.output()).isEmpty();
    }

    @ParameterizedTest(name = "a stop of {0} sends a client that is behind what it is owed, and no reset")
    @ValueSource(strings = {"echo", "proxy"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be sent Ctrl-C there")
    void stopWithRepliesInFlight(String example) throws Exception {
        Server server = Server.start(
                example, "127.0.0.1:" + Server.start("echo").address().getPort());
        byte[] block = new byte[50_021];
        new Random(1).nextBytes(block);
        try (SocketChannel client = SocketChannel.open(server.address())) {
            sendUntilRefused(client, ByteBuffer.wrap(block));

            server.process().toHandle().destroy();

            Await.until("the server to stop accepting", () -> refuses(server.address()));
            byte[] echo = Await.call("the end of the stream", client.socket().getInputStream()::readAllBytes);
            assertThat(echo.length).as("bytes echoed").isGreaterThan(block.length);
            assertThat(IntStream.range(0, echo.length)
                            .filter(i -> echo[i] != block[i % block.length])
                            .count())
                    .as("wrong bytes")
                    .isZero();
        }
        Await.result("the server to stop", server.process().onExit());
        assertThat(server.output()).isEmpty();
    }

    /** Sends the block over and over, until the socket has taken nothing for a second. */
    private static void sendUntilRefused(SocketChannel client, ByteBuffer block) throws IOException {
        try (Selector selector = Selector.open()) {
            client.configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
            for (int writes = 0; selector.select(key -> {}, 1_000) > 0; writes++) {
                assertThat(writes)
                        .as("writes that the server took without pausing")
                        .isLessThan(10_000);
                client.write(block.hasRemaining() ? block : block.rewind());
            }
        }
        client.configureBlocking(true);
    }

    private static boolean refuses(InetSocketAddress address) {
        try {
            SocketChannel.open(address).close();
            return false;
        } catch (IOException refused) {
            return true;
        }
    }

    /** Sends 64 MiB, or returns false if the connection ends first. */
    private static boolean upload(Peer client) {
        byte[] block = new byte[64 * 1024];
        try {
            for (int i = 0; i < 1_024; i++) {
                client.socket().getOutputStream().write(block);
            }
            return true;
        } catch (IOException ended) {
            return false;
        }
    }
}
