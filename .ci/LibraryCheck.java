import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Checks what docs/library.md says of its two servers. The argument is their class path. */
public class LibraryCheck {
    private static final InetAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0).getAddress();
    private static final Path ERRORS = Path.of("errors.log");
    private static final int FLOOD_BYTES = 64 << 20;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        for (String program : new String[] {"Shout", "SlowShout"}) {
            checkTakenPort(args[0], program);
            Process server = start(args[0], program, 0);
            String address = server.inputReader().readLine();
            int port = Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
            checkHalfClose(program, port);
            checkFlood(program, port, server);
        }
    }

    private static Process start(String classPath, String program, int port) throws IOException {
        return new ProcessBuilder(
                        "java", "-Xmx64m", "-XX:+ExitOnOutOfMemoryError", "-Dport=" + port, "-cp", classPath, program)
                .redirectError(ERRORS.toFile())
                .start();
    }

    private static void checkTakenPort(String classPath, String program) throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
            Process server = start(classPath, program, taken.getLocalPort());
            check(
                    program + " exits with the cause when its port is taken",
                    server.waitFor(60, TimeUnit.SECONDS)
                            && server.exitValue() == 1
                            && Files.readString(ERRORS).contains("BindException"));
        }
    }

    /** The client reads slowly, so the server still has replies to send when it finds the end of the stream. */
    private static void checkHalfClose(String program, int port) throws Exception {
        int lines = 100;
        try (Socket client = new Socket()) {
            client.setReceiveBufferSize(4_096);
            client.setSoTimeout(60_000);
            client.connect(new InetSocketAddress(LOOPBACK, port));
            CompletableFuture.runAsync(() -> sendAndHalfClose(client, ("a".repeat(3_999) + "\n").repeat(lines)));
            byte[] reply = ("A".repeat(3_999) + "\n").getBytes(UTF_8);
            int replies = 0;
            while (Arrays.equals(client.getInputStream().readNBytes(reply.length), reply)) {
                replies++;
                Thread.sleep(10);
            }
            check(program + " answers " + replies + " of " + lines + " lines, with a half-close", replies == lines);
        }
    }

    private static void sendAndHalfClose(Socket client, String text) {
        try {
            client.getOutputStream().write(text.getBytes(UTF_8));
            client.shutdownOutput();
        } catch (IOException e) {
            e.printStackTrace();
        }
    }

    /** Sends until the socket has taken nothing for two seconds. */
    private static void checkFlood(String program, int port, Process server) throws Exception {
        ByteBuffer lines = UTF_8.encode("a line of a flood\n".repeat(4_096));
        try (SocketChannel client = SocketChannel.open(new InetSocketAddress(LOOPBACK, port));
                Selector selector = Selector.open()) {
            client.configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
            int sent = 0;
            while (sent < FLOOD_BYTES && selector.select(key -> {}, 2_000) > 0) {
                sent += client.write(lines.hasRemaining() ? lines : lines.rewind());
            }
            check(program + " stops reading a flood, with 64 MiB of heap", sent < FLOOD_BYTES && server.isAlive());
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static void check(String claim, boolean holds) throws IOException {
        System.out.println((holds ? "ok  " : "FAILED  ") + claim);
        if (!holds) {
            System.out.print(Files.readString(ERRORS));
            System.exit(1);
        }
    }
}
