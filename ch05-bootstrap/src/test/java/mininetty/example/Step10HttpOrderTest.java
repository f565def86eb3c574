package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.example.Reply.ask;
import static mininetty.example.Reply.post;
import static mininetty.example.Reply.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import mininetty.pipeline.ChannelOutboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.10", title = "Keep HTTP responses in order")
@NotOnNetty("the example servers")
class Step10HttpOrderTest {
    private final ManualClock clock = new ManualClock();
    private final SlowWork slow = new SlowWork();
    private final RunningExample server = new RunningExample(slow.httpServer(), newGroup("worker", 1, clock));
    private final Peer client = server.connect();

    @Test
    @DisplayName("a connection stays open for request after request, sent one by one or all at once")
    void keepsAlive() {
        assertThat(ask(client, post("one")).body()).isEqualTo("one");

        client.send(post("two") + post("three"));

        assertThat(Reply.read(client).body()).isEqualTo("two");
        assertThat(Reply.read(client).body()).isEqualTo("three");
    }

    @Test
    @DisplayName("a quick request does not overtake the slow one before it")
    void keepsOrder() {
        client.send(request("GET /slow") + post("quick") + request("GET /nothing"));
        slow.awaitStart();
        server.settle();
        slow.finish();

        assertThat(Reply.read(client).body()).as("the first response").isEqualTo("That took a while\n");
        assertThat(Reply.read(client).body()).as("the second response").isEqualTo("quick");
        assertThat(Reply.read(client).status()).as("the third response").isEqualTo(404);
        assertThat(ask(client, post("more")).body())
                .as("the response to a later request")
                .isEqualTo("more");
    }

    @Test
    @DisplayName("responses stay in order, even if the writability changes while they are written")
    void keepsOrderWhenWritabilityChanges() {
        server.child(0).config().setWriteBufferWaterMark(new WriteBufferWaterMark(1, 1));
        client.send(request("GET /slow") + post("quick"));
        slow.awaitStart();
        server.settle();
        slow.finish();

        assertThat(Reply.read(client).body()).as("the first response").isEqualTo("That took a while\n");
        assertThat(Reply.read(client).body()).as("the second response").isEqualTo("quick");
    }

    @Test
    @DisplayName("a request's body is read while its response is being written")
    void readsTheBodyOfTheCurrentRequest() {
        client.send(request("POST /echo", "Content-Length: 2") + "a");
        Reply.readHead(client);
        client.expect("a");

        client.send("b" + post("next"));

        client.expect("b");
        assertThat(Reply.read(client).body()).isEqualTo("next");
    }

    @Test
    @DisplayName("Connection: close gets its whole response, and then the connection ends")
    void closesWhenAsked() {
        String body = "x".repeat(1 << 20);
        server.child(0).config().setWriteBufferWaterMark(new WriteBufferWaterMark(1 << 29, 1 << 30));

        client.send(
                request("POST /echo", "CONNECTION: Close", "Content-Length: " + body.length()) + body + post("late"));
        // Not read yet, so most of the response has to wait in the server.
        Await.until("the response to begin", () -> client.available() > 0);
        server.settle();

        Reply reply = Reply.read(client);
        assertThat(reply.headers()).containsEntry("connection", "close");
        assertThat(reply.body().length()).isEqualTo(body.length());
        client.expectEof();
    }

    @Test
    @DisplayName("an HTTP/1.0 connection ends after one response, unless it asks to be kept alive")
    void http10() {
        Reply kept = ask(client, "GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
        assertThat(kept.headers()).containsEntry("connection", "keep-alive");

        assertThat(ask(client, "GET / HTTP/1.0\r\n\r\n").status()).isEqualTo(200);
        client.expectEof();
    }

    @Test
    @DisplayName("when the server stops, /slow is answered, and the request behind it is not begun")
    void finishesOnlyTheResponseInFlight() {
        client.send(request("GET /slow").repeat(2));
        slow.awaitStart();

        server.child(0).pipeline().fireUserEventTriggered(ServerStopEvent.INSTANCE);
        server.settle();
        slow.finish();

        Reply reply = Reply.read(client);
        assertThat(reply.body()).isEqualTo("That took a while\n");
        assertThat(reply.headers()).containsEntry("connection", "close");
        assertThat(Reply.firstByte("the stopping server to end the connection", client))
                .withFailMessage("The server is stopping, but has answered the next request too.")
                .isNegative();
        assertThat(slow.events).containsExactly("work");
    }

    @Test
    @DisplayName("Expect: 100-continue gets its go-ahead, in its turn")
    void expectContinue() {
        slow.finish();
        client.send(request("GET /slow") + request("POST /echo", "Expect: 100-continue", "Content-Length: 4"));

        assertThat(Reply.read(client).status()).as("the first response").isEqualTo(200);
        assertThat(Reply.read(client).status()).as("the second response").isEqualTo(100);
        assertThat(ask(client, "body").body()).isEqualTo("body");
    }

    @Test
    @DisplayName("a request that cannot be framed is refused in its turn, and ends the connection")
    void refuses() {
        slow.finish();

        assertRefused("nonsense\r\n\r\n", 400);
        assertRefused(request("POST /echo", "Content-Length: 1", "Content-Length: 2"), 400);
        assertRefused("GET / HTTP/1.1\r\n\r\n", 400);
        assertRefused(request("GET /", "Cookie: " + "x".repeat(16 * 1024)), 431);
    }

    @Test
    @DisplayName("a client that half-closes still gets all of its responses")
    void answersAfterHalfClose() {
        client.send(request("GET /slow") + post("last"));
        client.halfClose();
        slow.awaitStart();
        server.settle();
        slow.finish();

        assertThat(Reply.read(client).status()).isEqualTo(200);
        assertThat(Reply.read(client).body()).isEqualTo("last");
        client.expectEof();
    }

    @Test
    @DisplayName("the server reads ahead up to its limit, so that it notices a client that leaves")
    @Contract("C18")
    void readsAheadALittle() {
        client.send(request("GET /slow") + "x".repeat(HttpConnectionHandler.READ_AHEAD_BYTES - 1));
        slow.awaitStart();
        server.settle();
        assertThat(server.child(0).config().isAutoRead())
                .as("auto-read, with one byte less than READ_AHEAD_BYTES waiting")
                .isTrue();

        client.send("x");

        Await.until(
                "auto-read to be turned off, with READ_AHEAD_BYTES waiting",
                () -> !server.child(0).config().isAutoRead());
    }

    @Test
    @DisplayName("requests do not pile up behind a slow one: the server stops reading")
    @Contract("C18")
    void stopsReadingWhileRequestsWait() {
        Flooder flooder = server.connectFlooder();

        byte[] requests = (request("GET /slow") + post("x".repeat(30_000))).getBytes(UTF_8);
        flooder.sendUntilPushedBack(requests, server);

        slow.awaitStart();
        assertThat(slow.events).as("the slow requests begun").hasSize(1);
    }

    @Test
    @DisplayName("responses do not pile up for a client that does not read, and it gets them all when it does")
    @Contract({"C11", "C18"})
    void stopsAnsweringWhileUnwritable() {
        Flooder flooder = server.connectFlooder();
        byte[] request = post("~".repeat(30_000)).getBytes(UTF_8);
        int requests = flooder.sendUntilPushedBack(request, server) / request.length;

        new TrackedThreads("sender").newThread(flooder::finish).start();

        String responses = new String(flooder.read(Integer.MAX_VALUE), ISO_8859_1);
        assertThat(responses.split("HTTP/1.1 200", -1).length - 1)
                .as("the responses")
                .isBetween(requests, requests + 1);
    }

    @Test
    @DisplayName("the stack does not grow with the number of requests that wait")
    void doesNotRecurse() {
        List<Integer> depths = new CopyOnWriteArrayList<>();
        server.child(0).pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                depths.add(new Throwable().getStackTrace().length);
                ctx.write(message, promise);
            }
        });
        client.send(request("GET /slow") + post("").repeat(50));
        slow.awaitStart();
        server.settle();
        slow.finish();

        for (int i = 0; i <= 50; i++) {
            assertThat(Reply.read(client).status()).isEqualTo(200);
        }
        assertThat(Collections.max(depths) - Collections.min(depths))
                .as("the calls added to the stack by 50 requests; a few thousand would overflow it")
                .isLessThan(100);
    }

    @Test
    @DisplayName("a silent connection times out, unless it is waiting for our answer")
    @Contract("P18")
    void timesOut() {
        server.connect();
        Peer unfinished = server.connect();
        unfinished.send(request("POST /echo", "Content-Length: 2") + "a");
        Reply.readHead(unfinished);
        client.send(request("GET /slow"));
        slow.awaitStart();
        server.settle();

        clock.advance(SlowWork.IDLE_MILLIS, MILLISECONDS);
        server.settle();

        assertThat(server.child(1).isOpen()).as("the silent connection is open").isFalse();
        assertThat(server.child(2).isOpen())
                .as("the connection that stopped in its body is open")
                .isFalse();
        assertThat(server.child(0).isOpen())
                .as("the connection that waits for /slow is open")
                .isTrue();
        slow.finish();
        assertThat(Reply.read(client).status()).isEqualTo(200);
    }

    private void assertRefused(String request, int status) {
        Peer refused = server.connect();

        refused.send(request("GET /slow") + request + post("smuggled"));

        assertThat(Reply.read(refused).status())
                .as("the response before the refusal")
                .isEqualTo(200);
        assertThat(Reply.read(refused).status()).as("the refusal").isEqualTo(status);
        refused.expectEof();
    }
}
