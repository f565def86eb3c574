package mininetty.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioEventLoopGroup;
import mininetty.example.EchoServer;
import mininetty.kit.Cleanup;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Supervised(seconds = Server.PATIENCE_SECONDS)
class FullHeapTest {
    @ParameterizedTest(name = "with {0}")
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
    @DisplayName("a loop that a byte wakes while the heap is full serves again afterwards, and can be shut down")
    void outlivesAFullHeap(String collector) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-Xmx32m", collector, "-cp", System.getProperty("java.class.path"), Main.class.getName())
                .redirectErrorStream(true)
                .start();
        Cleanup.afterTest(() -> process.destroyForcibly().waitFor());

        assertThat(process.inputReader().lines()).contains("echoed: y", "terminated: true");
    }

    /** An echo server on one loop, and a client that sends to it while nothing can be allocated. */
    static final class Main {
        private static Object[] ballast;

        public static void main(String[] args) throws Exception {
            EventLoopGroup loop = new NioEventLoopGroup(1);
            var address = (InetSocketAddress) EchoServer.bootstrap()
                    .group(loop)
                    .bind("127.0.0.1", 0)
                    .sync()
                    .channel()
                    .localAddress();
            try (Socket early = new Socket(address.getAddress(), address.getPort())) {
                var out = early.getOutputStream();
                byte[] oneByte = {'x'};
                out.write(oneByte);
                early.getInputStream().read();
                Thread.sleep(1); // Whatever a first call loads must be loaded before the heap is full.

                fillHeap();
                out.write(oneByte);
                Thread.sleep(3_000); // The pause is the fault.
                ballast = null;

                System.out.println("echoed: " + (char) echo(address, 'y'));
            } finally {
                var ended = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
                System.out.println("terminated: " + (ended.await(30, TimeUnit.SECONDS) && ended.isSuccess()));
                System.exit(0);
            }
        }

        private static void fillHeap() {
            for (int size = 1 << 16; size > 0; size /= 2) {
                try {
                    while (true) {
                        Object[] block = new Object[size];
                        block[0] = ballast;
                        ballast = block;
                    }
                } catch (OutOfMemoryError full) {
                    // Smaller blocks may still fit.
                }
            }
        }

        private static int echo(InetSocketAddress address, char letter) throws IOException {
            try (Socket client = new Socket(address.getAddress(), address.getPort())) {
                client.setSoTimeout(30_000);
                client.getOutputStream().write(letter);
                return client.getInputStream().read();
            }
        }
    }
}
