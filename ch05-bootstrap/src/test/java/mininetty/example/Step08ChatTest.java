package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.example.RunningExample.assertSameBytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelConfig;
import mininetty.channel.ChannelOption;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.8", title = "Chat across loops")
@NotOnNetty("the example servers")
class Step08ChatTest {
    private static final long PATIENCE_MILLIS = 7_000;
    private static final byte[] LONG_LINE = ("blah ".repeat(2_000) + "\n").getBytes(UTF_8);

    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("a line goes to every other client, whichever loop it is on, and not back to the speaker")
    void tellsTheOthers() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 2);
        Peer ada = server.connect();
        Peer bob = server.connect();
        Peer cy = server.connect();

        ada.send("hello\n");
        bob.expect("hello\n");
        cy.expect("hello\n");
        bob.send("hi, Ada\n");

        assertThat(ada.readLine()).as("the first line that Ada hears").isEqualTo("hi, Ada");
    }

    @Test
    @DisplayName("LF and CRLF both end a line, and lines arrive unchanged and in order")
    void keepsLinesAsTheyAre() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 2);
        Peer ada = server.connect();
        Peer bob = server.connect();

        ada.send("one\r\n\n  two \nthree\r\n");

        bob.expect("one\r\n\n  two \nthree\r\n");
    }

    @Test
    @DisplayName("a line that comes byte by byte arrives whole, with its UTF-8 intact")
    void survivesAnySplit() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 2);
        Peer ada = server.connect();
        Peer bob = server.connect();
        Peer cy = server.connect();
        String text = "\u00e9\u20ac\ud83d\ude00";

        for (byte next : text.getBytes(UTF_8)) {
            ada.send(new byte[] {next});
            server.settle();
        }
        bob.send("me first\n");
        cy.expect("me first\n");
        ada.send("\n");

        cy.expect(text + "\n");
    }

    @Test
    @DisplayName("clients that leave, or never end their line, do not disturb the rest")
    void outlivesItsClients() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 2);
        server.connect().reset();
        server.connect().send("x".repeat(64 * 1024 + 2));
        awaitClosed("the client that has left", server.child(0));
        awaitClosed("the client whose line is too long", server.child(1));
        Peer ada = server.connect();
        Peer bob = server.connect();

        ada.send("just us\n");

        bob.expect("just us\n");
    }

    @Test
    @DisplayName("a speaker is not held back by a listener that is still writable")
    void waitsOnlyForLaggards() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 3);
        Peer ada = server.connect();
        Peer bob = server.connect();
        server.connect();
        holdBusy(server.child(2).eventLoop());

        ada.send("one\n");
        bob.expect("one\n");
        ada.send("two\n");

        bob.expect("two\n");
    }

    @Test
    @DisplayName("a listener that falls behind holds the speaker back; if it catches up, it loses nothing and stays")
    @Contract({"C11", "C18"})
    void waitsForALaggard() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 2);
        Flooder speaker = server.connectFlooder();
        Peer laggard = server.connect();

        int wholeLines = speaker.sendUntilPushedBack(LONG_LINE, server) / LONG_LINE.length * LONG_LINE.length;

        assertSameBytes(laggard.read(wholeLines), speaker.sentBytes(wholeLines));
        advance(0, server);
        advance(PATIENCE_MILLIS, server);
        assertThat(server.child(1).isOpen())
                .as("the listener that caught up is still connected")
                .isTrue();
    }

    @Test
    @DisplayName("a listener that stays behind is dropped when the patience runs out, and the speaker goes on")
    @Contract({"C11", "C18"})
    void dropsALaggard() {
        RunningExample server = start(ChatServer.bootstrap(PATIENCE_MILLIS), 1);
        Flooder speaker = server.connectFlooder();
        server.connect();
        server.stall(1);
        speaker.sendUntilPushedBack(LONG_LINE, server);
        Await.until("the listener to fall behind", () -> !server.child(1).isWritable());
        server.settle();

        advance(PATIENCE_MILLIS - 1, server);
        assertThat(server.child(1).isOpen())
                .as("the laggard is connected, 1 ms before the limit")
                .isTrue();
        advance(1, server);

        assertThat(server.child(1).isOpen())
                .as("the laggard is connected, at the limit")
                .isFalse();
        assertThat(server.child(0).isOpen()).as("the speaker is connected").isTrue();
        speaker.finish();
        Await.until(
                "the server to read the rest of what the speaker said",
                () -> !server.child(0).isOpen());
    }

    @Test
    @DisplayName("with two laggards, the speaker waits for both")
    @Contract({"C11", "C18"})
    void waitsForAllLaggards() {
        // With these marks, one line that waits for a busy loop makes a listener unwritable.
        WriteBufferWaterMark tiny = new WriteBufferWaterMark(1, 2);
        RunningExample server = start(
                ChatServer.bootstrap(PATIENCE_MILLIS).childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, tiny), 3);
        Peer ada = server.connect();
        Peer bob = server.connect();
        Peer cy = server.connect();
        ChannelConfig adasConfig = server.child(0).config();
        CountDownLatch releaseBob = holdBusy(server.child(1).eventLoop());
        CountDownLatch releaseCy = holdBusy(server.child(2).eventLoop());
        ada.send("one\n");
        Await.until("the server to stop reading from Ada", () -> !adasConfig.isAutoRead());
        settle(server.child(0).eventLoop());

        releaseBob.countDown();
        bob.expect("one\n");
        settle(server.child(1).eventLoop());
        settle(server.child(0).eventLoop());
        assertThat(adasConfig.isAutoRead())
                .as("Ada's autoRead, while Cy is still behind")
                .isFalse();

        releaseCy.countDown();
        ada.send("two\n");
        cy.expect("one\ntwo\n");
    }

    private RunningExample start(ServerBootstrap chat, int loops) {
        return new RunningExample(chat, newGroup("worker", loops, clock));
    }

    /** Twice, because what one loop does may be a task for another. */
    private void advance(long millis, RunningExample server) {
        clock.advance(millis, MILLISECONDS);
        server.settle();
        server.settle();
    }
}
