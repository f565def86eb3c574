package mininetty.example;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.example.HttpClientTimer.HEAD_DEADLINE_MILLIS;
import static mininetty.example.HttpConnectionHandler.READ_AHEAD_BYTES;
import static mininetty.example.Reply.ask;
import static mininetty.example.Reply.post;
import static mininetty.example.Reply.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import mininetty.channel.ChannelPipeline;
import mininetty.kit.Await;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The given parts of {@link HttpConnectionHandler}: its timers, and the ways in which a connection ends. */
@Supervised
class HttpConnectionTest {
    private static final String CHUNKED_ECHO = request("PUT /echo", "Transfer-Encoding: chunked");

    private final ManualClock clock = new ManualClock();
    private final SlowWork slow = new SlowWork();
    private final RunningExample server = new RunningExample(slow.httpServer(), newGroup("worker", 1, clock));
    private final Peer client = server.connect();

    @Test
    @DisplayName("a head that trickles in is refused at its deadline")
    void headHasADeadline() {
        receive("GET / HT");
        pass(HEAD_DEADLINE_MILLIS - 1);
        receive("T");
        assertThat(client.available()).as("bytes sent before the deadline").isZero();

        pass(1);

        assertThat(Reply.read(client).status()).isEqualTo(408);
        client.expectEof();
    }

    @Test
    @DisplayName("each head has its own deadline, and a body has none")
    void deadlineEndsWithTheHead() {
        receive("GET / HTTP/1.1\r\n");
        pass(HEAD_DEADLINE_MILLIS - 1);
        receive("Host: a\r\n\r\nPOST /echo HTTP/1.1\r\n");
        pass(HEAD_DEADLINE_MILLIS - 1);
        receive("Host: a\r\nContent-Length: 2\r\n\r\n");
        pass(HEAD_DEADLINE_MILLIS);
        receive("a");
        pass(HEAD_DEADLINE_MILLIS);
        receive("b");

        assertThat(Reply.read(client).status()).isEqualTo(200);
        assertThat(Reply.read(client).body()).isEqualTo("ab");
    }

    @Test
    @DisplayName("the deadline of a head that waits behind /slow starts in its turn")
    void deadlineDoesNotCountOurTime() {
        receive(request("GET /slow") + "GET / HT");
        pass(2 * HEAD_DEADLINE_MILLIS);
        slow.finish();
        assertThat(Reply.read(client).status()).isEqualTo(200);
        server.settle();

        pass(HEAD_DEADLINE_MILLIS - 1);
        assertThat(client.available()).as("bytes sent before the deadline").isZero();
        pass(1);
        assertThat(Reply.read(client).status()).isEqualTo(408);
    }

    @Test
    @DisplayName("no work is done for a client that has reset its connection")
    void noWorkAfterAReset() {
        assertNoWorkIsDone(request("GET /slow"), () -> {
            client.reset();
            awaitClosed("the connection", server.child(0));
        });
    }

    @Test
    @DisplayName("no work is done for a client that has closed, although that reads like a half-close")
    void noWorkAfterAClose() {
        assertNoWorkIsDone(request("GET /slow").repeat(3), this::closeAndLetTimePass);
    }

    @Test
    @DisplayName("no work is done for a client that has closed while the server was not reading")
    void noWorkAfterAnUnreadClose() {
        assertNoWorkIsDone(request("GET /slow") + "x".repeat(READ_AHEAD_BYTES), this::closeAndLetTimePass);
    }

    @Test
    @DisplayName("a client that has only half-closed gets whole responses, however long it waits")
    void probesDoNotShow() {
        client.send(request("GET /slow") + post("next"));
        client.halfClose();
        Await.until("all the probes", () -> {
            pass(10_000);
            return client.available() == "HTTP/1.1 ".length();
        });
        pass(10_000);

        slow.finish();

        assertThat(Reply.read(client).body()).isEqualTo("That took a while\n");
        assertThat(Reply.read(client).body()).isEqualTo("next");
        client.expectEof();
    }

    @Test
    @DisplayName("a refusal of HEAD has no body")
    void refusesHeadWithoutABody() {
        client.send("HEAD / HTTP/1.1\r\n\r\n");

        Reply refusal = Reply.readHead(client);
        assertThat(refusal.status()).isEqualTo(400);
        assertThat(refusal.headers()).containsEntry("connection", "close");
        assertThat(refusal.headers().get("date")).matches("\\w{3}, \\d\\d \\w{3} \\d{4} \\d\\d:\\d\\d:\\d\\d GMT");
        client.expectEof();
    }

    @Test
    @DisplayName("an echo whose request breaks is left without its last chunk")
    void brokenBodyLeavesTheResponseUnfinished() {
        client.send(CHUNKED_ECHO + "2\r\nhi\r\nnonsense\r\n" + post("smuggled"));

        Reply.readHead(client);
        assertThat(Reply.readChunk(client)).isEqualTo("hi");
        client.expectEof();
    }

    @Test
    @DisplayName("an echo whose request is cut short is left without its last chunk")
    void shortBodyLeavesTheResponseUnfinished() {
        client.send(CHUNKED_ECHO + "2\r\nhi\r\n");
        client.halfClose();

        Reply.readHead(client);
        assertThat(Reply.readChunk(client)).isEqualTo("hi");
        client.expectEof();
    }

    @Test
    @DisplayName("a body that is not wanted is read to its end, and never taken for a request")
    void skipsAnUnwantedBody() {
        String body = post("smuggled");
        client.send(request("POST /nothing", "Content-Length: " + (1 + body.length())) + "x");
        assertThat(Reply.read(client).status()).isEqualTo(404);

        assertThat(ask(client, body + post("next")).body()).isEqualTo("next");
    }

    @Test
    @DisplayName("after its last response the server lingers until the client ends, or for two seconds")
    void lingers() {
        Peer other = server.connect();
        for (Peer each : new Peer[] {client, other}) {
            ask(each, request("GET /", "Connection: close"));
            each.expectEof();
        }

        other.halfClose();
        awaitClosed("the connection that the client has ended", server.child(1));
        assertThat(server.child(0).isOpen()).isTrue();
        pass(2_000);
        awaitClosed("the connection that lingers", server.child(0));
    }

    @Test
    @DisplayName("on a stop, an idle connection closes at once")
    void stopClosesAnIdleConnection() {
        ask(client, request("GET /"));

        stop();

        awaitClosed("the idle connection", server.child(0));
        client.expectEof();
    }

    @Test
    @DisplayName("on a stop, an upload that has been told to continue is echoed to its end")
    void stopFinishesAnEcho() {
        assertThat(ask(client, request("POST /echo", "Expect: 100-continue", "Content-Length: 2"))
                        .status())
                .isEqualTo(100);

        stop();

        client.send("a");
        Reply.readHead(client);
        client.expect("a");
        client.send("b");
        client.expect("b");
        client.expectEof();
    }

    @Test
    @DisplayName("a write of the wrong type fails, is logged with its cause, and ends the connection")
    void reportsAWrongMessage() {
        Logs.expect(IllegalStateException.class);
        receive(request("POST /echo", "Content-Length: 2") + "a");

        Throwable cause = Await.failure("the write", server.child(0).writeAndFlush("b"));

        assertThat(cause).hasMessageContainingAll("String", "HttpContent");
        Logs.awaitLogged(cause);
        awaitClosed("the connection", server.child(0));
    }

    @Test
    @DisplayName("a response that no request is waiting for fails in the same way")
    void reportsASecondResponse() {
        Logs.expect(IllegalStateException.class);
        ask(client, request("GET /"));

        Throwable cause = Await.failure("the write", server.child(0).writeAndFlush(HttpResponse.text("200 OK", "")));

        assertThat(cause).hasMessageContaining("no request");
        Logs.awaitLogged(cause);
        client.expectEof();
    }

    private void assertNoWorkIsDone(String requests, Runnable leave) {
        CountDownLatch release = holdBusy(slow.group.next());
        receive(requests);

        leave.run();

        slow.finish();
        release.countDown();
        settle(slow.group.next());
        assertThat(slow.events).as("the work done").isEmpty();
    }

    private void closeAndLetTimePass() {
        client.close();
        Await.until("the server to notice that the client has gone", () -> {
            pass(25);
            return !server.child(0).isOpen();
        });
    }

    /** Hands the server a read, so that it has certainly seen it before the clock moves. */
    private void receive(String text) {
        ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
        ChannelPipeline pipeline = server.child(0).pipeline();
        pipeline.fireChannelRead(bytes);
        pipeline.fireChannelReadComplete();
        server.settle();
    }

    private void pass(long millis) {
        clock.advance(millis, MILLISECONDS);
        server.settle();
    }

    private void stop() {
        server.child(0).pipeline().fireUserEventTriggered(ServerStopEvent.INSTANCE);
        server.settle();
    }
}
