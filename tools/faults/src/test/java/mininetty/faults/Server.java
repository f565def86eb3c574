package mininetty.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import mininetty.kit.Cleanup;
import mininetty.kit.Peer;

/** A {@link ServerMain} in a JVM of its own, which ends with the test. */
final class Server {
    private static final String LISTENING = "listening on 127.0.0.1:";

    private final Process process;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final List<String> output = new CopyOnWriteArrayList<>();
    private final InetSocketAddress address;

    private Server(List<String> command) throws IOException, InterruptedException {
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        Cleanup.afterTest(() -> process.destroyForcibly().waitFor());
        Thread reader = new Thread(this::readOutput, "server output");
        reader.setDaemon(true);
        reader.start();
        address = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), Integer.parseInt(answer().substring(LISTENING.length())));
    }

    /** Starts a server: the name of one that {@link ServerMain} knows, and its arguments. */
    static Server start(String... args) throws IOException, InterruptedException {
        return new Server(java(args));
    }

    static Server startWithDescriptorLimit(int limit, String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -n " + limit + " && exec \"$@\"", "sh"));
        command.addAll(java(args));
        return new Server(command);
    }

    private static List<String> java(String... args) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(
                List.of(java, "-Xmx128m", "-cp", System.getProperty("java.class.path"), ServerMain.class.getName()));
        command.addAll(List.of(args));
        return command;
    }

    private void readOutput() {
        process.inputReader(StandardCharsets.UTF_8).lines().forEach(line -> {
            boolean answer = line.startsWith(LISTENING) || line.startsWith(Probe.PREFIX);
            (answer ? answers : output).add(line);
        });
    }

    private String answer() throws InterruptedException {
        String line = answers.poll(30, TimeUnit.SECONDS);
        assertThat(line).as("the server's answer; it printed %s", output).isNotNull();
        return line;
    }

    /** Returns one of the {@link Probe}'s figures. */
    long measure(String figure) {
        try {
            process.getOutputStream().write((figure + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
            return Long.parseLong(answer().substring(Probe.PREFIX.length()));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("could not ask the server for its " + figure + "; it printed " + output, e);
        }
    }

    /** Returns the share of one core that the whole process uses over the next few seconds. */
    double cpuShareOver(int seconds) throws InterruptedException {
        Duration before = process.info().totalCpuDuration().orElseThrow();
        // The pause is the measurement.
        TimeUnit.SECONDS.sleep(seconds);
        return process.info().totalCpuDuration().orElseThrow().minus(before).toMillis() / (seconds * 1000.0);
    }

    InetSocketAddress address() {
        return address;
    }

    Peer connect() {
        return Peer.connect(address);
    }

    /** Checks that a new client gets a line back, from a server that echoes. */
    void assertEchoes() {
        try (Peer client = connect()) {
            client.send("still there?\n");
            client.expect("still there?\n");
        }
    }

    /** What the server has printed, apart from its answers to us. */
    List<String> output() {
        return output;
    }

    Process process() {
        return process;
    }
}
