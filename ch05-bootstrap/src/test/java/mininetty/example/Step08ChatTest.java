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
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.ChannelConfig;
import mininetty.channel.EventLoop;
import mininetty.example.RunningExample.Stall;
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
    private static final long TIMEOUT_MILLIS = 7_000;

    /** More than the high water mark of a chat connection. */
    private static final byte[] LONG_LINE = ("blah ".repeat(2_000) + "\n").getBytes(UTF_8);

    private final ManualClock clock = new ManualClock();

    @Test
    @DisplayName("a line goes to every other client, whichever loop it is on, and not back to the speaker")
    void tellsTheOthers() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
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
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
        Peer ada = server.connect();
        Peer bob = server.connect();

        ada.send("one\r\n\n  two \nthree\r\n");

        bob.expect("one\r\n\n  two \nthree\r\n");
    }

    @Test
    @DisplayName("a line that comes byte by byte arrives whole, with its UTF-8 intact")
    void survivesAnySplit() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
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
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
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
    @DisplayName("a speaker is not read again until every loop has written its lines")
    @Contract("C18")
    void waitsForEveryLoop() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 3);
        Peer ada = server.connect();
        Peer bob = server.connect();
        Peer cy = server.connect();
        CountDownLatch releaseCy = holdBusy(server.child(2).eventLoop());

        ada.send("one\n");
        bob.expect("one\n");
        settle(server.child(1).eventLoop());
        settle(server.child(0).eventLoop());
        assertThat(server.child(0).config().isAutoRead())
                .as("Ada's autoRead, while Cy's loop has not got to her line")
                .isFalse();

        releaseCy.countDown();
        ada.send("two\n");
        cy.expect("one\ntwo\n");
    }

    @Test
    @DisplayName("the recipients of a loop are used only by that loop")
    @Contract("C11")
    void writesOnTheRecipientsLoop() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
        Peer ada = server.connect();
        server.connect();
        holdBusy(server.child(1).eventLoop());

        ada.send(LONG_LINE);
        ChannelConfig adasConfig = server.child(0).config();
        Await.until("the server to stop reading from Ada", () -> !adasConfig.isAutoRead());
        settle(server.child(0).eventLoop());
        settle(server.child(0).eventLoop());

        // A write from another thread counts toward the water mark at once.
        assertThat(server.child(1).isWritable())
                .withFailMessage("Ada's line was written to Bob while his loop was busy, so by another loop.")
                .isTrue();
    }

    @Test
    @DisplayName("the pause count changes only on the speaker's loop")
    void countsOnTheSpeakersLoop() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
        Peer ada = server.connect();
        Peer bob = server.connect();
        EventLoop adasLoop = server.child(0).eventLoop();
        EventLoop bobsLoop = server.child(1).eventLoop();
        ChannelConfig adasConfig = server.child(0).config();
        CountDownLatch releaseBob = holdBusy(bobsLoop);
        ada.send("one\n");
        Await.until("the server to stop reading from Ada", () -> !adasConfig.isAutoRead());
        settle(adasLoop);
        settle(adasLoop);

        // Ada's loop can do nothing now, so whatever changes is the work of Bob's.
        CountDownLatch releaseAda = holdBusy(adasLoop);
        releaseBob.countDown();
        bob.expect("one\n");
        settle(bobsLoop);

        assertThat(adasConfig.isAutoRead())
                .withFailMessage("Ada's pause count was changed on Bob's loop: her autoRead came on while her own loop"
                        + " was busy. A future's listeners run on the loop that made the future.")
                .isFalse();
        releaseAda.countDown();
        ada.send("two\n");
        bob.expect("two\n");
    }

    @Test
    @DisplayName("nobody waits for a recipient that is still writable")
    void waitsOnlyForSlowRecipients() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Peer ada = server.connect();
        Peer bob = server.connect();
        server.connect();
        server.stall(2);

        ada.send("one\n");
        bob.expect("one\n");
        ada.send("two\n");

        bob.expect("two\n");
    }

    @Test
    @DisplayName("a recipient is not dropped just for turning unwritable")
    @Contract("C11")
    void keepsAnUnwritableRecipient() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Peer ada = server.connect();
        server.connect();
        server.stall(1);

        ada.send(LONG_LINE);
        awaitUnwritable(1, server);

        assertThat(server.child(1).isOpen())
                .withFailMessage("Bob was closed as soon as he was not writable, with no time to catch up.")
                .isTrue();
    }

    @Test
    @DisplayName("a recipient that falls behind holds the speaker back; if it catches up, it loses nothing and stays")
    @Contract({"C11", "C18"})
    void waitsForASlowRecipient() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 2);
        Flooder speaker = server.connectFlooder();
        Peer recipient = server.connect();

        int wholeLines = speaker.sendUntilPushedBack(LONG_LINE, server) / LONG_LINE.length * LONG_LINE.length;

        assertSameBytes(recipient.read(wholeLines), speaker.sentBytes(wholeLines));
        advance(0, server);
        advance(TIMEOUT_MILLIS, server);
        assertThat(server.child(1).isOpen())
                .as("the recipient that caught up is still connected")
                .isTrue();
    }

    @Test
    @DisplayName("a recipient that makes no progress is dropped at the timeout, and the speaker goes on")
    @Contract({"C11", "C18"})
    void dropsAStuckRecipient() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Flooder speaker = server.connectFlooder();
        server.connect();
        server.stall(1);
        speaker.sendUntilPushedBack(LONG_LINE, server);
        awaitUnwritable(1, server);

        advance(TIMEOUT_MILLIS - 1, server);
        assertThat(server.child(1).isOpen())
                .as("the recipient is connected, 1 ms before the timeout")
                .isTrue();
        advance(1, server);

        assertThat(server.child(1).isOpen())
                .as("the recipient is connected, at the timeout")
                .isFalse();
        assertThat(server.child(0).isOpen()).as("the speaker is connected").isTrue();
        speaker.finish();
        Await.until(
                "the server to read the rest of what the speaker said",
                () -> !server.child(0).isOpen());
    }

    @Test
    @DisplayName("a recipient that makes progress stays, however long it is behind")
    @Contract("C11")
    void keepsARecipientThatMakesProgress() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Peer ada = server.connect();
        Peer bob = server.connect();
        Stall bobsSocket = server.stall(1);
        ada.send(LONG_LINE);
        awaitUnwritable(1, server);

        for (int line = 1; line <= 3; line++) {
            sendUntilPaused(ada, LONG_LINE, 0, server);
            advance(TIMEOUT_MILLIS - 1, server);
            assertThat(server.child(1).isOpen())
                    .as("Bob is connected, 1 ms before the timeout of line %d", line)
                    .isTrue();
            bobsSocket.flush();
            assertSameBytes(bob.read(LONG_LINE.length), LONG_LINE);
            advance(0, server);
        }
    }

    @Test
    @DisplayName("with two slow recipients, the next message waits for both")
    @Contract("C11")
    void waitsForAllSlowRecipients() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Peer ada = server.connect();
        Peer bob = server.connect();
        server.connect();
        server.connect();
        Stall cysSocket = server.stall(2);
        Stall disSocket = server.stall(3);
        ada.send(LONG_LINE);
        bob.read(LONG_LINE.length);
        sendUntilPaused(ada, "next\n".getBytes(UTF_8), 0, server);

        cysSocket.flush();
        advance(0, server);
        assertThat(server.child(0).config().isAutoRead())
                .as("Ada's autoRead, while Di is still slow")
                .isFalse();

        disSocket.flush();
        bob.expect("next\n");
    }

    @Test
    @DisplayName("messages that have waited keep their order, also past a recipient that has just closed")
    void keepsTheOrderOfWaitingMessages() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Peer ada = server.connect();
        Peer bob = server.connect();
        server.connect();
        Peer di = server.connect();
        server.stall(2);
        ada.send(LONG_LINE);
        di.read(LONG_LINE.length);
        sendUntilPaused(ada, "first\n".getBytes(UTF_8), 0, server);
        sendUntilPaused(bob, "second\n".getBytes(UTF_8), 1, server);

        server.child(2).close();

        di.expect("first\nsecond\n");
    }

    @Test
    @DisplayName("a stop of the server waits for the lines that have been read")
    void stopsAfterTheLastLine() {
        RunningExample server = start(ChatServer.bootstrap(TIMEOUT_MILLIS), 1);
        Peer ada = server.connect();
        server.connect();
        Stall bobsSocket = server.stall(1);
        ada.send(LONG_LINE);
        awaitUnwritable(1, server);
        sendUntilPaused(ada, "bye\n".getBytes(UTF_8), 0, server);
        AtomicBoolean adaHasFinished = server.watchFor(0, ServerStopEvent.INSTANCE);

        server.child(0).pipeline().fireUserEventTriggered(ServerStopEvent.INSTANCE);
        advance(0, server);
        assertThat(adaHasFinished)
                .as("the stop event has gone on, while Ada's line waits")
                .isFalse();

        bobsSocket.flush();
        Await.until("the stop event to go on", adaHasFinished::get);
        assertThat(server.child(0).config().isAutoRead())
                .as("Ada's autoRead, after the stop")
                .isFalse();
    }

    /** Says something that has to wait behind a slow recipient. */
    private void sendUntilPaused(Peer speaker, byte[] line, int index, RunningExample server) {
        advance(0, server);
        speaker.send(line);
        ChannelConfig config = server.child(index).config();
        Await.until("the server to stop reading from the speaker, as a recipient is slow", () -> !config.isAutoRead());
        advance(0, server);
    }

    private static void awaitUnwritable(int index, RunningExample server) {
        Await.until("the recipient to fall behind", () -> !server.child(index).isWritable());
        server.settle();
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
