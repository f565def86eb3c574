package mininetty.faults;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each connection can make the HTTP example hold is small, and a stop loses no response. */
@Supervised(seconds = Server.PATIENCE_SECONDS)
class HttpFaultsTest {
    private static final int KIB = 1024;
    private static final long MAX_HEAP_PER_CONNECTION = 256 * KIB;

    @ParameterizedTest(name = "300 clients each pipeline 10,000 GETs of {0} and read nothing")
    @ValueSource(strings = {"/", "/slow"})
    void pipelinedRequests(String path) throws Exception {
        Server server = Server.start("http");
        assertGreets(server);
        long heap = server.measure("heap");
        byte[] requests = head("GET " + path, "").repeat(10_000).getBytes(US_ASCII);

        List<Client> clients = connect(server, 300, requests);
        sendUntilTheServerRests(server, clients);

        assertHeapPerConnection("pipelining " + path, server.measure("heap") - heap, clients.size());
        assertGreets(server);
        for (Client client : clients) {
            client.socket.close();
        }
        Await.until("the heap to come back", () -> server.measure("heap") - heap < 1024 * KIB);
        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("16 clients each upload 8 MiB and read late, and every byte comes back")
    void largeUploads() throws Exception {
        Server server = Server.start("http");
        assertGreets(server);
        long heap = server.measure("heap");
        byte[] body = new byte[8 * KIB * KIB];
        new Random(1).nextBytes(body);
        byte[] head = head("POST /echo", "Connection: close\r\nContent-Length: " + body.length + "\r\n")
                .getBytes(US_ASCII);
        byte[] request = ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
                .array();

        List<Client> clients = connect(server, 16, request);
        sendUntilTheServerRests(server, clients);

        assertHeapPerConnection("uploading", server.measure("heap") - heap, clients.size());
        assertGreets(server);
        List<ByteBuffer> responses = new ArrayList<>();
        clients.forEach(client -> responses.add(ByteBuffer.allocate(body.length + KIB)));
        for (boolean open = true; open; ) {
            open = false;
            for (int i = 0; i < clients.size(); i++) {
                clients.get(i).send();
                open |= clients.get(i).socket.read(responses.get(i)) >= 0;
            }
        }
        for (ByteBuffer response : responses) {
            int end = response.position();
            byte[] received = new byte[end];
            response.get(0, received);
            assertThat(end).as("the bytes of a response").isGreaterThan(body.length);
            assertThat(new String(received, 0, end - body.length, US_ASCII))
                    .startsWith("HTTP/1.1 200 OK")
                    .endsWith("\r\n\r\n");
            assertThat(Arrays.mismatch(received, end - body.length, end, body, 0, body.length))
                    .as("the index of the first wrong byte")
                    .isEqualTo(-1);
        }
        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("Ctrl-C lets /slow finish")
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be sent Ctrl-C there")
    void stopFinishesSlow() throws Exception {
        Server server = Server.start("http");
        Peer client = server.connect();
        // Both arrive in one read, so the first response is flushed only after the second request has been passed on.
        client.send(head("GET /", "") + head("GET /slow", ""));
        client.expect("HTTP/1.1 200 OK");

        server.process().toHandle().destroy();

        assertThat(new String(client.readToEnd(), US_ASCII)).endsWith("That took a while\n");
        client.close();
        Await.result("the server to stop", server.process().onExit());
        assertThat(server.output()).isEmpty();
    }

    /** A client that never blocks, so that one thread can drive them all. */
    private record Client(SocketChannel socket, ByteBuffer unsent) {
        /** Sends what the socket will take, and tells whether that was anything. */
        boolean send() throws IOException {
            // In pieces, since the JDK copies all that it is offered.
            ByteBuffer piece = unsent.slice(unsent.position(), Math.min(unsent.remaining(), 256 * KIB));
            int taken = piece.hasRemaining() ? socket.write(piece) : 0;
            unsent.position(unsent.position() + taken);
            return taken > 0;
        }
    }

    private static List<Client> connect(Server server, int count, byte[] toSend) throws IOException {
        List<Client> clients = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            SocketChannel socket = Cleanup.closeAfterTest(SocketChannel.open());
            socket.setOption(StandardSocketOptions.SO_RCVBUF, 64 * KIB);
            socket.connect(server.address());
            socket.configureBlocking(false);
            clients.add(new Client(socket, ByteBuffer.wrap(toSend)));
        }
        return clients;
    }

    /** Returns when the clients can send no more, and the loops have done all that they will do with it. */
    private static void sendUntilTheServerRests(Server server, List<Client> clients) throws Exception {
        for (boolean busy = true; busy; ) {
            busy = false;
            for (Client client : clients) {
                while (client.send()) {
                    busy = true;
                }
            }
            long allocated = server.measure("loopAllocation");
            server.measure("heap"); // A full collection, which is long enough for a busy loop to allocate.
            busy |= server.measure("loopAllocation") != allocated;
        }
    }

    private static void assertHeapPerConnection(String what, long gained, int connections) {
        System.out.printf("HTTP clients %s: %d KiB of heap each%n", what, gained / connections / KIB);
        assertThat(gained / connections).as("bytes of heap for each connection").isLessThan(MAX_HEAP_PER_CONNECTION);
    }

    private static void assertGreets(Server server) {
        try (Peer client = server.connect()) {
            client.send(head("GET /", "Connection: close\r\n"));
            assertThat(new String(client.readToEnd(), US_ASCII)).endsWith("Hello from mini-netty\n");
        }
    }

    private static String head(String start, String headers) {
        return start + " HTTP/1.1\r\nHost: a\r\n" + headers + "\r\n";
    }
}
