package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.listen;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.example.Reconnector.FIRST_DELAY_MILLIS;
import static mininetty.example.RpcChecks.assertOpen;
import static mininetty.example.RpcChecks.assertReleased;
import static mininetty.example.RpcChecks.awaitCause;
import static mininetty.example.RpcChecks.causeNow;
import static mininetty.example.RpcChecks.replyOf;
import static mininetty.example.RpcClient.MAX_CALLS;
import static mininetty.example.RpcConnection.MAX_PAYLOAD_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import mininetty.channel.Channel;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.loop.Future;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.18", title = "Put the client together")
@NotOnNetty("the example client")
class Step18RpcClientTest {
    /** So many of the largest requests are more than the sockets' buffers hold. */
    private static final int FLOOD = 256;

    private final ManualClock clock = new ManualClock();
    private final EventLoop loop = newGroup("client", 1, clock).next();
    private final PeerServer listening = PeerServer.listen(64 * 1024);
    private final RpcClient client = new RpcClient(loop, listening.address());

    @Test
    @DisplayName("a call gets its reply, and so does the next on the same connection")
    void calls() {
        Future<ByteBuffer> first = call("one", 60);
        RpcPeer server = accept();
        server.reply(server.expect("one"), "1");
        assertThat(replyOf(first)).isEqualTo("1");

        Future<ByteBuffer> second = call("two", 60);
        server.reply(server.expect("two"), "2");

        assertThat(replyOf(second)).isEqualTo("2");
    }

    @Test
    @DisplayName("the caller may use its buffer again as soon as call() returns")
    void copiesTheRequest() {
        CountDownLatch release = holdBusy(loop);
        ByteBuffer request = UTF_8.encode("old");

        client.call(request, 60, SECONDS);
        assertThat(request.position()).as("the request's position after call()").isZero();
        request.put(UTF_8.encode("new")).flip();
        release.countDown();

        accept().expect("old");
    }

    @Test
    @DisplayName("a call with no reply times out, and the connection goes on")
    void timesOut() {
        RpcPeer server = accept();
        Future<ByteBuffer> slow = call("slow", 1);
        long slowId = server.expect("slow");

        advance(1000);
        assertThat(causeNow("the call, at its deadline,", slow)).isInstanceOf(TimeoutException.class);

        Future<ByteBuffer> next = call("next", 60);
        server.reply(slowId, "late");
        server.reply(server.expect("next"), "right");
        assertThat(replyOf(next)).isEqualTo("right");
    }

    @Test
    @DisplayName("calls wait in order for the next connection, and the call that was in flight is not sent again")
    void waitsForTheNextConnection() {
        loseTheConnection();
        List<String> texts = List.of("a", "b", "c", "d", "e", "f", "g", "h");
        List<Future<ByteBuffer>> calls =
                texts.stream().map(text -> call(text, 60)).toList();
        settle(loop);
        assertOpen("a call that was made between two connections", calls.get(0));

        advance(FIRST_DELAY_MILLIS);

        RpcPeer server = accept();
        texts.forEach(text -> server.reply(server.expect(text), text));
        assertThat(calls.stream().map(RpcChecks::replyOf)).isEqualTo(texts);
    }

    @Test
    @DisplayName("a call that ends while it waits is not kept, and is never sent")
    void dropsFinishedCalls() {
        loseTheConnection();
        WeakReference<?> expired = new WeakReference<>(client.call(UTF_8.encode("expired"), 50, MILLISECONDS));
        advance(50);
        settle(loop);
        assertReleased("a call that timed out while it waited", expired);

        advance(FIRST_DELAY_MILLIS - 50);
        RpcPeer server = accept();
        call("first", 60);
        server.expect("first");
        CountDownLatch release = holdBusy(loop);
        call("cancelled", 60).cancel(false);
        call("wanted", 60);
        release.countDown();

        server.expect("wanted");
    }

    @Test
    @DisplayName("calls wait while the server does not read, and all arrive in order when it does")
    @Contract("C11")
    void resumesWhenWritable() {
        RpcPeer server = flood();

        for (int i = 0; i < FLOOD; i++) {
            assertThat(server.read().text().strip())
                    .as("the number in the next request")
                    .isEqualTo(String.valueOf(i));
        }
    }

    @Test
    @DisplayName("requests do not pile up in the channel, where a deadline could not remove them")
    @Contract("C11")
    void writesOnlyWhileWritable() {
        RpcPeer server = flood();
        advance(1000);
        call("last", 60);

        int sent = 0;
        while (!server.read().text().equals("last")) {
            sent++;
        }

        assertThat(sent)
                .withFailMessage(
                        "All %d requests were written while the server read nothing and their calls timed out.", FLOOD)
                .isLessThan(FLOOD);
    }

    @Test
    @DisplayName("a request that is too large, and a call past MAX_CALLS, fail at once")
    void refusesPastItsLimits() {
        holdBusy(loop);

        assertThat(causeNow("the large call", call("x".repeat(MAX_PAYLOAD_BYTES + 1), 60)))
                .isInstanceOf(IllegalArgumentException.class);
        for (int i = 1; i <= MAX_CALLS; i++) {
            assertOpen("call " + i, call("", 60));
        }
        WeakReference<?> refused = new WeakReference<>(assertRefused());
        assertReleased("a refused call (a task in the loop's queue?)", refused);
    }

    @Test
    @DisplayName("close() ends the connection, and fails the call in flight")
    void closes() {
        RpcPeer server = accept();
        Future<ByteBuffer> inFlight = call("ping", 60);
        server.expect("ping");

        Await.result("the future of close()", client.close());

        server.socket().expectEof();
        assertThat(awaitCause("the call in flight", inFlight)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("close() fails the calls that wait, and later ones")
    void closesWhileDisconnected() {
        loseTheConnection();
        List<Future<ByteBuffer>> waiting = List.of(call("a", 60), call("b", 60));

        Await.result("the future of close()", client.close());

        for (Future<ByteBuffer> call : waiting) {
            assertThat(awaitCause("a waiting call, after close()", call)).isInstanceOf(ClosedChannelException.class);
        }
        assertThat(awaitCause("a call that is made after close()", call("later", 60)))
                .isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("when the loop shuts down, no call stays open, and close() still succeeds")
    void endsWithItsLoop() {
        loseTheConnection();
        Future<ByteBuffer> waiting = call("waiting", 60);

        Await.done("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));

        assertThat(causeNow("the waiting call", waiting)).isInstanceOf(RejectedExecutionException.class);
        assertThat(causeNow("a later call", call("later", 60))).isInstanceOf(RejectedExecutionException.class);
        Await.result("the future of close()", client.close());
    }

    @Test
    @DisplayName("the echo server of step 5.7 answers each call with its own request")
    void talksToTheEchoServer() {
        Channel echo = listen(EchoServer.bootstrap().group(newGroup("echo", 1)));
        RpcClient echoClient = new RpcClient(loop, echo.localAddress());

        assertThat(replyOf(echoClient.call(UTF_8.encode("hello"), 1, SECONDS))).isEqualTo("hello");
    }

    private Future<ByteBuffer> assertRefused() {
        Future<ByteBuffer> call = call("one too many", 60);
        assertThat(causeNow("the call past MAX_CALLS", call)).isInstanceOf(RejectedExecutionException.class);
        return call;
    }

    /** Makes large calls, with a deadline of one second, to a server that reads none of them yet. */
    private RpcPeer flood() {
        RpcPeer server = accept();
        call("connected", 60);
        server.expect("connected");
        for (int i = 0; i < FLOOD; i++) {
            String number = String.valueOf(i);
            call(number + " ".repeat(MAX_PAYLOAD_BYTES - number.length()), 1);
        }
        settle(loop);
        return server;
    }

    /** Afterwards the client has no connection until the clock moves. */
    private void loseTheConnection() {
        RpcPeer server = accept();
        Future<ByteBuffer> inFlight = call("in flight", 60);
        server.expect("in flight");
        server.socket().close();
        assertThat(awaitCause("the call in flight", inFlight)).isInstanceOf(IOException.class);
        settle(loop);
    }

    private RpcPeer accept() {
        return new RpcPeer(listening.accept());
    }

    private Future<ByteBuffer> call(String text, long seconds) {
        return client.call(ByteBuffer.wrap(text.getBytes(UTF_8)), seconds, SECONDS);
    }

    private void advance(long millis) {
        settle(loop);
        clock.advance(millis, MILLISECONDS);
        settle(loop);
    }
}
