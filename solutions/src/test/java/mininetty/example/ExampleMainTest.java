package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelFutureListener;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Peer;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Starts each example as a user does, in a JVM of its own. */
@Supervised(seconds = 60)
class ExampleMainTest {
    @Test
    @DisplayName("echo says where it listens, serves, and stops cleanly with a client connected")
    void echo() throws IOException {
        Process server = start(EchoServer.class, "--port", "0");
        Peer client = Peer.connect(listeningAddress(server));

        client.send("hello");
        client.expect("hello");

        assertStopsCleanly(server);
        client.expectClosed();
    }

    @Test
    @DisplayName("chat passes a line on")
    void chat() throws IOException {
        Process server = start(ChatServer.class, "--host", "127.0.0.1", "--port", "0");
        InetSocketAddress address = listeningAddress(server);
        Peer ada = Peer.connect(address);
        Peer bob = Peer.connect(address);

        // Nothing tells Ada when Bob has joined, so she repeats herself.
        Await.until("Bob to hear Ada", () -> {
            ada.send("hello\n");
            return bob.available() > 0;
        });
        bob.expect("hello\n");

        assertStopsCleanly(server);
    }

    @Test
    @DisplayName("http serves the JDK's HttpClient")
    void http() throws IOException {
        Process server = start(HttpServer.class, "--port", "0");
        URI root = URI.create("http://127.0.0.1:" + listeningAddress(server).getPort());
        HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        HttpRequest.Builder echo =
                HttpRequest.newBuilder(root.resolve("/echo")).POST(BodyPublishers.ofString("caf\u00e9"));

        assertThat(fetch(client, HttpRequest.newBuilder(root))).isEqualTo("Hello from mini-netty\n");
        assertThat(fetch(client, echo.expectContinue(true))).isEqualTo("caf\u00e9");
        assertThat(fetch(client, HttpRequest.newBuilder(root.resolve("/slow")))).isEqualTo("That took a while\n");

        assertStopsCleanly(server);
    }

    @Test
    @DisplayName("proxy connects to the address in --to")
    void proxy() throws IOException {
        PeerServer target = PeerServer.listen();
        Process server = start(ProxyServer.class, "--port", "0", "--to", Launcher.text(target.address()));

        Peer.connect(listeningAddress(server)).send("hello");
        target.accept().expect("hello");

        assertStopsCleanly(server);
    }

    @Test
    @DisplayName("a stop refuses new clients, and waits for a connection that is finishing its reply")
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be sent Ctrl-C there")
    void stopWaitsForReplies() throws IOException {
        Process server = start(FinishesOnRequest.class);
        InetSocketAddress address = listeningAddress(server);
        Peer client = Peer.connect(address);
        client.expect("hello\n");

        server.toHandle().destroy();

        client.expect("stopping\n");
        assertThatThrownBy(() -> new Socket(address.getAddress(), address.getPort()).close())
                .isInstanceOf(ConnectException.class);
        client.send("x");
        client.expect("x");
        client.expectEof();
        assertStopsCleanly(server);
    }

    @Test
    @DisplayName("a connection that never finishes does not keep the server from stopping")
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be sent Ctrl-C there")
    void stopDoesNotWaitForEver() throws IOException {
        Process server = start(FinishesOnRequest.class);
        Peer client = Peer.connect(listeningAddress(server));
        client.expect("hello\n");

        assertStopsCleanly(server);

        client.expect("stopping\n");
        client.expectEof();
    }

    /** Keeps the stop event, and closes only after it has echoed one read. */
    static final class FinishesOnRequest extends ChannelInboundHandlerAdapter {
        public static void main(String[] args) {
            ServerBootstrap server =
                    new ServerBootstrap().channel(NioServerSocketChannel.class).childHandler(new FinishesOnRequest());
            Launcher.serve(Arguments.parse(args).listenAddress(0), server);
        }

        @Override
        public void channelActive(ChannelHandlerContext ctx) {
            ctx.writeAndFlush(UTF_8.encode("hello\n"));
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            ctx.writeAndFlush(UTF_8.encode("stopping\n"));
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ctx.writeAndFlush(message).addListener(ChannelFutureListener.CLOSE);
        }
    }

    @Test
    @DisplayName("a bad argument gets one line that names it, and exit status 2")
    void badArguments() throws IOException {
        assertFails(2, "unknown argument --prot", start(EchoServer.class, "--prot", "0"));
        assertFails(2, "--port needs a value", start(ChatServer.class, "--port"));
        assertFails(2, "not eighty", start(HttpServer.class, "--port", "eighty"));
        assertFails(2, "not 65536", start(EchoServer.class, "--port", "65536"));
        // The JDK turns this name down by itself, so no name server is asked.
        assertFails(2, "unknown host [nowhere", start(EchoServer.class, "--port", "0", "--host", "[nowhere"));
        assertFails(2, "expected --to HOST:PORT", start(ProxyServer.class, "--port", "0"));
        assertFails(2, "from 1 to 65535, not 0", start(ProxyServer.class, "--port", "0", "--to", "127.0.0.1:0"));
    }

    @Test
    @DisplayName("a taken port gets one line that names it, and exit status 1")
    void takenPort() throws IOException {
        String port = String.valueOf(PeerServer.listen().address().getPort());

        assertFails(1, "cannot listen on 127.0.0.1:" + port + ": ", start(HttpServer.class, "--port", port));
    }

    private static Process start(Class<?> example, String... args) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", example.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        // A JVM announces these on standard error.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        Cleanup.afterTest(process::destroyForcibly);
        return process;
    }

    private static InetSocketAddress listeningAddress(Process server) {
        String line = Await.call("the server to say where it listens", server.inputReader()::readLine);
        assertThat(line).matches("listening on 127\\.0\\.0\\.1:[1-9]\\d*");
        return new InetSocketAddress(
                InetAddress.getLoopbackAddress(), Integer.parseInt(line.substring(line.indexOf(':') + 1)));
    }

    private static String fetch(HttpClient client, HttpRequest.Builder request) {
        return Await.result("an HTTP response", client.sendAsync(request.build(), BodyHandlers.ofString()))
                .body();
    }

    /** Except on Windows, this runs the same shutdown hook as Ctrl-C. */
    private static void assertStopsCleanly(Process server) {
        server.toHandle().destroy(); // Process.destroy would close the streams as well.

        Await.result("the server to stop", server.onExit());
        assertThat(server.inputReader().lines()).as("further output").isEmpty();
        assertThat(server.errorReader().lines()).as("standard error").isEmpty();
    }

    private static void assertFails(int status, String cause, Process example) {
        Await.result("the example to give up", example.onExit());

        assertThat(example.errorReader().lines().toList())
                .singleElement()
                .asString()
                .startsWith("error: ")
                .contains(cause);
        assertThat(example.inputReader().lines()).as("standard output").isEmpty();
        assertThat(example.exitValue()).isEqualTo(status);
    }
}
