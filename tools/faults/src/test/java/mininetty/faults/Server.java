package mininetty.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import mininetty.kit.Cleanup;
import mininetty.kit.Peer;

/** A {@link ServerMain} in a JVM of its own, which ends with the test. */
final class Server {
    static final int PATIENCE_SECONDS = 120;

    /** The worker loops of an example: twice the processors that its JVM is told of. */
    static final int LOOPS = 4;

    /**
     * The first touch of a heap page can stall a virtual machine for seconds, which count as CPU time, so that is done
     * at the start. The loops' threads and descriptors must not depend on the machine.
     */
    private static final List<String> JVM_OPTIONS =
            List.of("-Xmx128m", "-Xms128m", "-XX:+AlwaysPreTouch", "-XX:ActiveProcessorCount=" + LOOPS / 2);

    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String LISTENING = "listening on 127.0.0.1:";

    private final Process process;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final List<String> output = new CopyOnWriteArrayList<>();
    private final InetSocketAddress address;

    private Server(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // A JVM announces these in its output.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = builder.start();
        Cleanup.afterTest(() -> process.destroyForcibly().waitFor());
        Thread reader = new Thread(this::readOutput, "server output");
        reader.setDaemon(true);
        reader.start();
        address = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), Integer.parseInt(answer().substring(LISTENING.length())));
    }

    /** Starts a server: the name of one that {@link ServerMain} knows, and its arguments. */
    static Server start(String... args) throws IOException, InterruptedException {
        return new Server(java(List.of("-cp", CLASS_PATH), args));
    }

    /** Like {@link #start}, with further options for the JVM, which win over the usual ones. */
    static Server startWith(List<String> options, String... args) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of("-cp", CLASS_PATH));
        return new Server(java(all, args));
    }

    static Server startWithDescriptorLimit(int limit, String classPath, String... args)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -n " + limit + " && exec \"$@\"", "sh"));
        command.addAll(java(List.of("-cp", classPath), args));
        return new Server(command);
    }

    /** Returns the class path as Maven gives it, with the framework in folders. */
    static String classesInFolders() {
        return CLASS_PATH;
    }

    /** Returns the class path with each folder packed into a jar in {@code scratch}. */
    static String classesInJars(Path scratch) {
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        List<String> jars = new ArrayList<>();
        for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
            if (entry.isEmpty() || !Files.isDirectory(Path.of(entry))) {
                jars.add(entry);
            } else {
                String jar = scratch.resolve(jars.size() + ".jar").toString();
                assertThat(tool.run(System.out, System.err, "cf", jar, "-C", entry, "."))
                        .isZero();
                jars.add(jar);
            }
        }
        return String.join(File.pathSeparator, jars);
    }

    private static List<String> java(List<String> options, String... args) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(JVM_OPTIONS);
        command.addAll(options);
        command.add(ServerMain.class.getName());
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
        String line = answers.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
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

    /** Returns the middle one of three such shares. A spin shows in all; a stall or a late compilation in one. */
    double steadyCpuShareOver(int seconds) throws InterruptedException {
        double[] shares = {cpuShareOver(seconds), cpuShareOver(seconds), cpuShareOver(seconds)};
        Arrays.sort(shares);
        return shares[1];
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
