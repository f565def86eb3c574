package mininetty.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import mininetty.bench.server.Protocol;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The generator, against servers that answer two batches in a way that the test chooses. */
class VerificationTest {
    private static final Traffic TRAFFIC = new Traffic(Protocol.LINES, 1, 32, 4);

    @Test
    @DisplayName("each message of a true reply counts once")
    void trueRepliesAreCounted() throws IOException {
        assertThat(operationsWith(batch -> batch)).isEqualTo(8);
    }

    @Test
    @DisplayName("one flipped bit is detected, wherever it is")
    void corruptionIsDetected() {
        for (int position : List.of(0, 77, TRAFFIC.batchBytes() - 1)) {
            assertRefused("wrong reply", batch -> {
                batch[position] ^= 1;
                return batch;
            });
        }
    }

    @Test
    @DisplayName("a reply that repeats the last one is detected")
    void staleReplyIsDetected() {
        List<byte[]> batches = new ArrayList<>();
        assertRefused("wrong reply", batch -> {
            batches.add(batch);
            return batches.get(0);
        });
    }

    @Test
    @DisplayName("a byte too many is detected")
    void surplusIsDetected() {
        assertRefused("wrong reply", batch -> Arrays.copyOf(batch, batch.length + 1));
    }

    @Test
    @DisplayName("a reply that is cut short is detected")
    void lossIsDetected() {
        assertRefused("closed a connection", batch -> Arrays.copyOf(batch, batch.length - 1));
    }

    private static void assertRefused(String complaint, UnaryOperator<byte[]> reply) {
        assertThatIOException().isThrownBy(() -> operationsWith(reply)).withMessageContaining(complaint);
    }

    private static long operationsWith(UnaryOperator<byte[]> reply) throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Load load = new EchoLoad(listener.getLocalSocketAddress(), TRAFFIC)) {
            new Thread(() -> serve(listener, reply), "server").start();
            return load.run(Duration.ZERO).operations()
                    + load.run(Duration.ZERO).operations();
        }
    }

    /** Answers until the client hangs up, or until a reply is shorter than its batch. */
    private static void serve(ServerSocket listener, UnaryOperator<byte[]> reply) {
        try (Socket client = listener.accept()) {
            byte[] answer;
            do {
                answer = reply.apply(client.getInputStream().readNBytes(TRAFFIC.batchBytes()));
                client.getOutputStream().write(answer);
            } while (answer.length >= TRAFFIC.batchBytes());
        } catch (IOException reset) {
            // That is how the generator hangs up.
        }
    }
}
