package mininetty.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import mininetty.kit.Await;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Supervised(seconds = Server.PATIENCE_SECONDS)
class ManyBytesTest {
    private static final int MIB = 1024 * 1024;

    private final TrackedThreads threads = new TrackedThreads("sender");

    @ParameterizedTest(
            name = "through {0}, 1 GiB from a peer that reads late and slowly comes back whole, in flat memory")
    @ValueSource(strings = {"echo", "proxy"})
    void gibibyteFromASlowReader(String example) throws Exception {
        Server echo = Server.start("echo");
        Server server = example.equals("echo")
                ? echo
                : Server.start("proxy", "127.0.0.1:" + echo.address().getPort());
        server.assertEchoes();
        long heap = server.measure("heap");
        Peer client = server.connect();
        AtomicInteger sent = new AtomicInteger();
        var sending = threads.start(() -> {
            for (int i = 0; i < 1024; i++) {
                client.send(numbered(i));
                sent.incrementAndGet();
            }
            client.halfClose();
            return null;
        });

        server.cpuShareOver(2); // Meanwhile nothing is read.
        // On the way through the proxy, Linux may hold 4 MiB in each of four senders and 32 in each of three readers.
        assertThat(sent.get()).as("MiB sent to a server that cannot answer").isLessThan(128);
        for (int i = 0; i < 1024; i++) {
            if (i % 128 == 0) {
                server.assertEchoes();
                assertThat(server.measure("heap") - heap)
                        .as("bytes of heap gained")
                        .isLessThan(4 * MIB);
            }
            assertThat(Arrays.mismatch(client.read(MIB), numbered(i)))
                    .as("first wrong byte of MiB %d", i)
                    .isEqualTo(-1);
        }
        client.expectEof();
        Await.result("the sender", sending);
        assertThat(server.output()).isEmpty();
    }

    /** A MiB in which no eight bytes are like any others of the stream. */
    private static byte[] numbered(int index) {
        ByteBuffer block = ByteBuffer.allocate(MIB);
        while (block.hasRemaining()) {
            block.putLong((long) index * MIB + block.position());
        }
        return block.array();
    }

    @Test
    @DisplayName("chat drops a client that never reads, and one that does gets all of 256 MiB")
    void chatFlood() throws Exception {
        Server server = Server.start("patient chat");
        Peer deaf = server.connect();
        Peer listener = server.connect();
        Peer speaker = server.connect();
        Await.until("the listener to join", () -> {
            speaker.send("\n");
            return listener.available() > 0;
        });
        speaker.send("go\n");
        Await.until("the last line of the greeting", () -> listener.readLine().equals("go"));
        byte[] lines = "a short line ..\n".repeat(MIB / 16).getBytes(StandardCharsets.UTF_8);
        threads.start(() -> {
            for (int i = 0; i < 256; i++) {
                speaker.send(lines);
            }
            return null;
        });

        for (int i = 0; i < 256; i++) {
            assertThat(Arrays.mismatch(listener.read(MIB), lines)).isEqualTo(-1);
        }
        assertThat(deaf.readToEnd().length)
                .as("bytes that reached the deaf client")
                .isLessThan(32 * MIB);
        assertThat(server.output()).isEmpty();
    }

    @Test
    @DisplayName("a line with no end is refused at the limit, and the rest of it is not stored")
    void endlessLine() throws Exception {
        Server server = Server.start("lines");
        Peer client = server.connect();
        long heap = server.measure("heap");

        client.send(new byte[Scenarios.MAX_FRAME + 1]);
        assertThat(client.readLine()).isEqualTo("TooLongFrameException");
        for (int i = 0; i < 256; i++) {
            client.send(new byte[MIB]);
        }
        assertThat(server.measure("heap") - heap).as("bytes of heap gained").isLessThan(MIB);
        client.send("\nnext\n");
        assertThat(client.readLine()).isEqualTo("4");
    }

    @ParameterizedTest(name = "{0}: a length field of 0x{1} raises {2} at once, with nothing allocated for it")
    @CsvSource({
        "frames, 7fffffff, TooLongFrameException",
        "frames, 80000000, TooLongFrameException",
        "frames, ffffffff, TooLongFrameException",
        "wide frames, 7fffffffffffffff, TooLongFrameException",
        "wide frames, ffffffffffffffff, CorruptedFrameException"
    })
    void impossibleLength(String scenario, String field, String exception) throws Exception {
        Server server = Server.start(scenario);
        Peer client = server.connect();
        client.send(new byte[field.length() / 2]);
        assertThat(client.readLine()).isEqualTo("0");
        long allocated = server.measure("loopAllocation");

        client.send(HexFormat.of().parseHex(field));

        assertThat(client.readLine()).isEqualTo(exception);
        assertThat(server.measure("loopAllocation") - allocated).isLessThan(MIB);
    }

    @Test
    @DisplayName("an 8 MiB line in 16-byte pieces takes linear time")
    void trickledLine() throws Exception {
        assertLinear("line in pieces", "trickled lines", 8 * MIB, 128, (client, size) -> {
            client.send(new byte[size]);
            client.send("\n");
            assertThat(client.readLine()).isEqualTo(Integer.toString(size));
        });
    }

    @Test
    @DisplayName("an 8 MiB frame in 16-byte pieces takes linear time")
    void trickledFrame() throws Exception {
        assertLinear("frame in pieces", "trickled frames", 8 * MIB, 128, (client, size) -> {
            client.send(ByteBuffer.allocate(4 + size).putInt(size).array());
            assertThat(client.readLine()).isEqualTo(Integer.toString(size));
        });
    }

    @ParameterizedTest(name = "\"{0} {1}\" to a slow reader takes linear time")
    // A waiting write takes about 190 bytes of heap, with its slice and its promise.
    @CsvSource({"bytes, 1000000, 256", "block, 67108864, 128"})
    void writesToASlowReader(String command, int largest, int heapMib) throws Exception {
        assertLinear(command, "commands", largest, heapMib, (client, size) -> {
            client.send(command + " " + size + "\n");
            for (int at = 0; at < size; ) {
                for (byte b : client.read(Math.min(4096, size - at))) {
                    if (b != (byte) at++) {
                        throw new AssertionError("wrong byte at " + (at - 1));
                    }
                }
            }
        });
    }

    /**
     * Compares the CPU time of the server's loops, which a busy machine hardly changes, for one large input and for the
     * same bytes as 100 small ones. Linear work gives 1, n^1.3 gives 4, and quadratic work 100.
     */
    private static void assertLinear(String label, String scenario, int largest, int heapMib, ObjIntConsumer<Peer> work)
            throws Exception {
        // The largest input has to fit in the heap with the default collector too.
        String most = "-Xmx" + heapMib + "m";
        String least = "-Xms" + heapMib + "m";
        Server byDefault = Server.startWith(List.of(most, least), scenario);
        work.accept(Peer.connect(byDefault.address(), 16 * 1024), largest);
        assertThat(byDefault.output()).isEmpty();

        // G1 charges a thread for part of the collector's work, the more so the fuller the heap. This one does not.
        Server server = Server.startWith(List.of(most, least, "-XX:+UseSerialGC"), scenario);
        Peer client = Peer.connect(server.address(), 16 * 1024);
        long small = Long.MAX_VALUE;
        long large = Long.MAX_VALUE;
        Runnable hundredSmall = () -> IntStream.range(0, 100).forEach(i -> work.accept(client, largest / 100));
        // Noise only adds time, so the least of several rounds is the best estimate.
        for (int round = 0; round < 5; round++) {
            large = Math.min(large, loopCpu(server, () -> work.accept(client, largest)));
            small = Math.min(small, loopCpu(server, hundredSmall));
        }
        System.out.printf(
                "%s: one large input took %.2f times the CPU of 100 small ones%n", label, (double) large / small);
        assertThat((double) large / small)
                .as("CPU for one large input, over that for 100 small ones")
                .isLessThan(1.5);
        assertThat(server.output()).isEmpty();
    }

    private static long loopCpu(Server server, Runnable work) {
        long before = server.measure("loopCpu");
        work.run();
        return server.measure("loopCpu") - before;
    }
}
