package mininetty.example;

import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.example.RunningExample.assertSameBytes;
import static mininetty.example.RunningExample.neverUnwritable;
import static mininetty.example.RunningExample.noise;
import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.7", title = "Echo")
@NotOnNetty("the example servers")
class Step07EchoTest {
    @Test
    @DisplayName("each client gets its own bytes back")
    void echoes() {
        RunningExample server = new RunningExample(EchoServer.bootstrap());
        Peer ada = server.connect();
        Peer bob = server.connect();

        ada.send("one");
        bob.send("two");
        bob.expect("two");
        ada.expect("one");
        ada.send("three");
        ada.expect("three");
    }

    @Test
    @DisplayName("the server stops reading from a client that does not read, and serves the others meanwhile")
    @Contract({"C11", "C18"})
    void pushesBack() {
        RunningExample server = new RunningExample(EchoServer.bootstrap());

        server.connectFlooder().sendUntilPushedBack(noise(50_021), server);

        Peer other = server.connect();
        other.send("still there?");
        other.expect("still there?");
    }

    @Test
    @DisplayName("when that client reads at last, every byte comes back in order")
    @Contract({"C11", "C18"})
    void resumes() {
        RunningExample server = new RunningExample(EchoServer.bootstrap());
        Flooder client = server.connectFlooder();

        int sent = client.sendUntilPushedBack(noise(50_021), server);

        assertSameBytes(client.read(sent), client.sentBytes(sent));
    }

    @Test
    @DisplayName("a client that half-closes gets its answer, and then the server closes")
    @Contract("C17")
    void closesAfterHalfClose() {
        RunningExample server = new RunningExample(EchoServer.bootstrap());
        Peer client = server.connect();

        client.send("bye");
        client.halfClose();

        client.expect("bye");
        awaitClosed("the server's end", server.child(0));
        client.expectEof();
    }

    @Test
    @DisplayName("however much is still owed at the half-close, all of it is sent first")
    @Contract({"C13", "C17"})
    void sendsWhatItOwes() {
        RunningExample server = new RunningExample(neverUnwritable(EchoServer.bootstrap()));
        Peer client = server.connect();
        byte[] sent = noise(1 << 20);

        client.send(sent);
        client.halfClose();
        Await.until("the server to see the end of the stream", server.child(0)::isInputShutdown);
        server.settle();

        assertSameBytes(client.readToEnd(), sent);
    }

    @Test
    @DisplayName("other user events are passed on, and do not end the connection")
    void ignoresOtherEvents() {
        RunningExample server = new RunningExample(EchoServer.bootstrap());
        Peer client = server.connect();

        assertThat(server.passesOn(0, "news"))
                .as("the event has reached the next handler")
                .isTrue();

        assertThat(server.child(0).isOpen()).as("the connection is open").isTrue();
        client.send("hello");
        client.expect("hello");
    }
}
