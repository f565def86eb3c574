package mininetty.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.Future;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Cpu;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.0", title = "Echo on the bare JDK")
@NotOnNetty("a server that uses no framework")
class Step00BareEchoTest {
    private final TrackedThreads threads = new TrackedThreads("server");

    @Test
    @DisplayName("echo() writes back what it has read, and leaves the client open")
    void echoesOneRead() throws IOException {
        FakeClient client = new FakeClient("hello");

        BareEchoServer.echo(client);

        assertThat(client.received)
                .as("the bytes written after \"hello\" was read")
                .hasToString("hello");
        assertThat(client.isOpen()).as("isOpen() of the client").isTrue();
    }

    @Test
    @DisplayName("echo() loses nothing when a write takes only some of the bytes")
    void finishesAPartialWrite() throws IOException {
        FakeClient client = new FakeClient("hello, world");
        client.bytesPerWrite = 3;

        BareEchoServer.echo(client);

        assertThat(client.received)
                .as("the bytes written, when each write takes 3")
                .hasToString("hello, world");
    }

    @Test
    @DisplayName("a read of 0 bytes changes nothing, but a read of -1 closes the client")
    void closesAtEndOfStream() throws IOException {
        FakeClient client = new FakeClient("");

        BareEchoServer.echo(client);
        assertThat(client.isOpen()).as("isOpen() after read() returned 0").isTrue();

        client.inputEnded = true;
        BareEchoServer.echo(client);
        assertThat(client.isOpen()).as("isOpen() after read() returned -1").isFalse();
    }

    @Test
    @DisplayName("a client whose read or write fails is closed, and nothing is thrown")
    void closesABrokenClient() {
        for (String call : new String[] {"read", "write"}) {
            FakeClient client = new FakeClient("hello");
            client.failingCall = call;

            assertThat(catchThrowable(() -> BareEchoServer.echo(client)))
                    .as("what echo() threw after a failed %s(), which would end the whole server", call)
                    .isNull();
            assertThat(client.isOpen()).as("isOpen() after a failed %s()", call).isFalse();
        }
    }

    @Test
    @DisplayName("serve() answers a real client, line after line, and returns after an interrupt")
    void servesAClient() throws IOException {
        Server server = start();
        Peer client = Peer.connect(server.address);

        expectEcho(client, "hello\n");
        expectEcho(client, "again\n");

        stop(server, client);
    }

    @Test
    @DisplayName("a silent client delays nobody, and costs no CPU")
    void servesManyClients() throws IOException {
        Server server = start();
        Peer silent = Peer.connect(server.address);
        Peer talking = Peer.connect(server.address);

        expectEcho(talking, "from the second client\n");
        Cpu.assertIdle(threads.only());
        expectEcho(silent, "from the first client\n");

        stop(server, silent, talking);
    }

    @Test
    @DisplayName("the server goes on after a client has left")
    void outlivesAClient() throws IOException {
        Server server = start();
        Peer first = Peer.connect(server.address);
        first.halfClose();
        first.expectEof();

        Peer second = Peer.connect(server.address);
        expectEcho(second, "hello\n");

        stop(server, second);
    }

    private record Server(SocketAddress address, Future<?> serving) {}

    private Server start() throws IOException {
        ServerSocketChannel channel =
                Cleanup.closeAfterTest(ServerSocketChannel.open()).bind(Peer.anyPort());
        Future<?> serving = threads.start(() -> {
            try {
                BareEchoServer.serve(channel);
            } catch (IOException | RuntimeException e) {
                // Otherwise the test would only see a client that gets no answer.
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            }
            return true;
        });
        Cleanup.afterTest(threads.only()::interrupt);
        return new Server(channel.getLocalAddress(), serving);
    }

    private void stop(Server server, Peer... clients) {
        for (Peer client : clients) {
            client.halfClose();
            client.expectEof();
        }
        threads.only().interrupt();
        Await.result("serve() to return after an interrupt", server.serving);
    }

    private static void expectEcho(Peer client, String text) {
        client.send(text);
        client.expect(text);
    }

    /** A non-blocking connection that has some text to read, and keeps what is written to it. */
    private static final class FakeClient implements ByteChannel {
        final StringBuilder received = new StringBuilder();
        int bytesPerWrite = Integer.MAX_VALUE;
        boolean inputEnded;
        String failingCall = "none";

        private final ByteBuffer input;
        private boolean open = true;

        FakeClient(String text) {
            input = UTF_8.encode(text);
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            failIfAsked("read");
            int count = input.remaining();
            target.put(input);
            return inputEnded ? -1 : count;
        }

        @Override
        public int write(ByteBuffer source) throws IOException {
            failIfAsked("write");
            byte[] taken = new byte[Math.min(bytesPerWrite, source.remaining())];
            source.get(taken);
            received.append(new String(taken, UTF_8).replaceAll("\0+", "(zeros from the unused part of the buffer)"));
            return taken.length;
        }

        private void failIfAsked(String call) throws IOException {
            if (call.equals(failingCall)) {
                throw new IOException("Connection reset");
            }
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public void close() {
            open = false;
        }
    }
}
