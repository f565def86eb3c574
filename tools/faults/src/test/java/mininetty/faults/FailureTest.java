package mininetty.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Supervised(seconds = Server.PATIENCE_SECONDS)
class FailureTest {
    @ParameterizedTest(name = "a handler that throws {1}, and again from exceptionCaught, disturbs no other channel")
    @CsvSource({
        "exception, IOException",
        "error, AssertionError",
        "recursion, StackOverflowError",
        "allocation, OutOfMemoryError"
    })
    void handlerThrows(String command, String thrown) throws Exception {
        Server server = Server.start("commands");
        List<Peer> others = List.of(server.connect(), server.connect(), server.connect(), server.connect());
        Peer unlucky = server.connect();

        unlucky.send(command + "\n");

        assertThat(unlucky.readLine()).isEqualTo(thrown);
        for (Peer other : others) {
            other.send("hello\n");
            other.expect("hello\n");
        }
        server.assertEchoes();
    }

    @Test
    @DisplayName("a shutdown under load completes every promise, closes every channel, frees the port and ends the JVM")
    void shutdownUnderLoad() throws Exception {
        Server server = Server.start("shutdown");
        TrackedThreads threads = new TrackedThreads("client");
        for (int i = 0; i < ServerMain.SHUTDOWN_CLIENTS / 2; i++) {
            server.connect(); // Never reads, so its writes are pending at the end.
        }
        for (int i = 0; i < ServerMain.SHUTDOWN_CLIENTS / 2; i++) {
            Socket client = server.connect().socket();
            threads.start(() -> talkUntilClosed(client));
        }

        assertThat(server.process().waitFor(Server.PATIENCE_SECONDS, TimeUnit.SECONDS))
                .as("the JVM has ended")
                .isTrue();

        assertThat(server.process().exitValue())
                .as("exit status, after %s", server.output())
                .isZero();
        Await.until("the server's report", () -> server.output().size() >= 3);
        assertThat(server.output())
                .containsExactly("pending promises: 0", "open channels: 0", "missed channelInactive: 0");
        threads.awaitEnded();
    }

    private static boolean talkUntilClosed(Socket client) {
        byte[] bytes = new byte[64 * 1024];
        try {
            do {
                client.getOutputStream().write(bytes, 0, 100);
            } while (client.getInputStream().read(bytes) >= 0);
            return true;
        } catch (IOException reset) {
            return false;
        }
    }
}
