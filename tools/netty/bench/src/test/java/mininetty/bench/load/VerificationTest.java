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
    private static final int BATCH_BYTES = 32 * 4;

    private Protocol protocol = Protocol.ECHO;

    @Test
    @DisplayName("each message of a true reply counts once")
    void trueRepliesAreCounted() throws IOException {
        assertThat(operationsWith(batch -> batch)).isEqualTo(8);
    }

    @Test
    @DisplayName("one flipped bit is detected, wherever it is")
    void corruptionIsDetected() {
        for (int position : List.of(0, 77, BATCH_BYTES - 1)) {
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
    @DisplayName("a request that is sent back as it came is detected")
    void unmarkedReplyIsDetected() {
        protocol = Protocol.LINES;
        assertRefused("where 0x2b was due", batch -> batch);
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

    private void assertRefused(String complaint, UnaryOperator<byte[]> reply) {
        assertThatIOException().isThrownBy(() -> operationsWith(reply)).withMessageContaining(complaint);
    }

    private long operationsWith(UnaryOperator<byte[]> reply) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Load load = new EchoLoad(server.getLocalSocketAddress(), new Traffic(protocol, 1, 32, 4))) {
            new Thread(() -> serve(server, reply), "server").start();
            return load.run(Duration.ZERO).operations()
                    + load.run(Duration.ZERO).operations();
        }
    }

    /** Answers until the client hangs up, or until a reply is shorter than its batch. */
    private static void serve(ServerSocket server, UnaryOperator<byte[]> reply) {
        try (Socket client = server.accept()) {
            byte[] answer;
            do {
                answer = reply.apply(client.getInputStream().readNBytes(BATCH_BYTES));
                client.getOutputStream().write(answer);
            } while (answer.length >= BATCH_BYTES);
        } catch (IOException reset) {
            // That is how the generator hangs up.
        }
    }
}
