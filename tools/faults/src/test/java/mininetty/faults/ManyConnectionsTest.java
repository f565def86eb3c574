package mininetty.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Supervised(seconds = Server.PATIENCE_SECONDS)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "counts and limits file descriptors")
class ManyConnectionsTest {
    private static final String REQUEST = "GET / HTTP/1.1\r\nHost: test\r\n\r\n";

    @Test
    @DisplayName("10,000 open connections are all served, by the same threads, and cost no CPU while idle")
    void tenThousandOpen() throws Exception {
        Server server = Server.start("echo");
        for (int i = 0; i < Server.LOOPS; i++) {
            server.assertEchoes(); // Each loop starts its thread with its first channel.
        }
        long threads = server.measure("threads");

        List<Peer> clients = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            clients.add(server.connect());
            clients.get(i).send("client " + i);
        }
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).expect("client " + i);
        }

        assertThat(server.measure("threads")).as("threads").isEqualTo(threads);
        server.cpuShareOver(2); // The JIT may still be at work.
        double idle = server.steadyCpuShareOver(4);
        System.out.printf("10,000 idle connections: %.2f%% of a core%n", idle * 100);
        assertThat(idle).as("share of a core while idle").isLessThan(0.01);
        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("20,000 connections that end in every way leave nothing behind, and each is inactive once")
    void twentyThousandEndings() throws Exception {
        Server server = Server.start("counted echo");
        endInEveryWay(server, 400);
        Await.until("the first connections to end", () -> server.measure("inactive") == 400);
        long heap = server.measure("heap");
        long descriptors = server.measure("descriptors");

        endInEveryWay(server, 20_000);

        Await.until("every channelInactive", () -> server.measure("inactive") == 20_400);
        assertThat(server.measure("active")).isEqualTo(20_400);
        assertThat(server.measure("inactiveAgain")).isZero();
        Await.until("the descriptors to come back", () -> server.measure("descriptors") <= descriptors);
        assertThat(server.measure("heap") - heap).as("bytes of heap gained").isLessThan(512 * 1024);
        assertThat(server.output()).isEmpty();
    }

    @ParameterizedTest(name = "{0} prints nothing and keeps no descriptor when its clients reset or vanish")
    @ValueSource(strings = {"chat", "http", "proxy"})
    void otherExamplesStayQuiet(String example) throws Exception {
        Server server = Server.start(
                example, "127.0.0.1:" + Server.start("echo").address().getPort());
        long descriptors = server.measure("descriptors");
        for (int i = 0; i < 2_000; i++) {
            try (Socket client =
                    new Socket(server.address().getAddress(), server.address().getPort())) {
                String path = i % 100 == 0 ? "/slow" : "/";
                client.getOutputStream()
                        .write(("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\nPOST /ec")
                                .getBytes(StandardCharsets.UTF_8));
                client.setSoLinger(i % 2 == 0, 0);
            }
        }
        Await.until("the descriptors to come back", () -> server.measure("descriptors") <= descriptors);
        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("1,000 chat clients who all speak at once each hear all the others")
    void everyoneSpeaks() throws Exception {
        Server server = Server.start("chat");
        List<Peer> clients = joinChat(server, 1_000);

        clients.forEach(client -> client.send("x\n"));

        for (Peer client : clients) {
            for (int heard = 0; heard < clients.size() - 1; ) {
                String text = client.readText(Math.max(1, client.available()));
                heard += (int) text.chars().filter(c -> c == 'x').count();
            }
        }
        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("1,000 chat clients who all paste at once and read nothing do not fill the heap")
    void everyonePastes() throws Exception {
        Server server = Server.start("patient chat");
        List<Peer> clients = joinChat(server, 1_000);
        long heap = server.measure("heap");
        String paste = "a short line ..\n".repeat(1_024);

        clients.forEach(client -> client.send(paste));

        // Nothing tells when the server has read all that it will, except that it stops working.
        Await.until("the server to rest", () -> Await.call("a second", () -> server.cpuShareOver(1)) < 0.05);
        long gained = server.measure("heap") - heap;
        System.out.printf("1,000 chat clients with a paste each: %d KiB of heap%n", gained / 1024);
        assertThat(gained).as("bytes of heap gained").isLessThan(2L * clients.size() * paste.length());
        assertThat(server.output()).isEmpty();
    }

    static List<Peer> joinChat(Server server, int count) {
        List<Peer> clients = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            clients.add(server.connect());
        }
        // Each loop takes its clients in order, so once the last of each hears something, all are in the room.
        try (Peer greeter = server.connect()) {
            Await.until("everyone to join", () -> {
                greeter.send("\n");
                return clients.stream().skip(Math.max(0, count - Server.LOOPS)).allMatch(peer -> peer.available() > 0);
            });
            greeter.send("go\n");
            for (Peer client : clients) {
                for (String heard = ""; !heard.endsWith("go\n"); ) {
                    heard += client.readText(Math.max(1, client.available()));
                }
            }
        }
        return clients;
    }

    private static void endInEveryWay(Server server, int connections) throws IOException {
        byte[] payload = new byte[200_000];
        for (int i = 0; i < connections; i++) {
            try (Socket client =
                    new Socket(server.address().getAddress(), server.address().getPort())) {
                client.getOutputStream().write(7);
                assertThat(Await.call(
                                "the echo of one byte",
                                () -> client.getInputStream().read()))
                        .isEqualTo(7);
                switch (i % 4) {
                    case 0 -> client.close();
                    case 1 -> client.setSoLinger(true, 0);
                    case 2 -> {
                        client.getOutputStream().write(payload, 0, 1000);
                        client.shutdownOutput();
                        assertThat(client.getInputStream().readAllBytes()).hasSize(1000);
                    }
                    default -> {
                        // It goes while the server is still answering.
                        client.getOutputStream().write(payload, 0, i % 100 == 3 ? payload.length : 20_000);
                        client.setSoLinger(true, 0);
                    }
                }
            }
        }
    }

    @ParameterizedTest(name = "{0} neither spins nor dies when descriptors run out, and then accepts again")
    @CsvSource({"echo, GET / HTTP/1.1", "http, HTTP/1.1 200 OK"})
    void descriptorsRunOut(String example, String firstLine, @TempDir Path scratch) throws Exception {
        // No warm-up: the server meets the limit before it has served a client or logged anything.
        assertSurvivesTheLimit(Server.startWithDescriptorLimit(128, Server.classesInJars(scratch), example), firstLine);
    }

    @ParameterizedTest(name = "{0} survives the limit too when its classes are in folders")
    @CsvSource({"echo, GET / HTTP/1.1", "http, HTTP/1.1 200 OK"})
    void classesInFolders(String example, String firstLine) throws Exception {
        assertSurvivesTheLimit(Server.startWithDescriptorLimit(128, Server.classesInFolders(), example), firstLine);
    }

    private static void assertSurvivesTheLimit(Server server, String firstLine) throws InterruptedException {
        List<Peer> clients = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            clients.add(server.connect());
        }
        awaitNextReport(server);
        for (Peer accepted : clients.subList(0, 20)) {
            accepted.send(REQUEST);
            assertThat(accepted.readLine()).isEqualTo(firstLine);
        }

        assertThat(server.steadyCpuShareOver(2))
                .as("share of a core at the limit")
                .isLessThan(0.15);

        awaitNextReport(server);
        clients.forEach(Peer::close);
        Peer late = server.connect();
        late.send(REQUEST);
        assertThat(late.readLine()).isEqualTo(firstLine);
        assertThat(server.output()).noneMatch(line -> line.contains("Error") || line.contains("logging failed"));
    }

    /** Returns when an accept has just failed, so that the server channel pauses. */
    private static void awaitNextReport(Server server) {
        int seen = server.output().size();
        Await.until(
                "the server to report the limit",
                () -> server.output().stream().skip(seen).anyMatch(line -> line.contains("IOException")));
    }
}
