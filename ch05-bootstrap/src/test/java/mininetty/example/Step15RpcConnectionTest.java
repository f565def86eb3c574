package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.initializer;
import static mininetty.bootstrap.Wiring.onLoop;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.example.RpcChecks.assertOpen;
import static mininetty.example.RpcChecks.assertReleased;
import static mininetty.example.RpcChecks.awaitCause;
import static mininetty.example.RpcChecks.replyOf;
import static mininetty.example.RpcConnection.MAX_PAYLOAD_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.List;
import mininetty.bootstrap.Bootstrap;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoop;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.codec.DecoderException;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;
import mininetty.kit.PeerServer;
import mininetty.kit.Step;
import mininetty.loop.Future;
import mininetty.loop.Promise;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.15", title = "Match replies to calls")
@NotOnNetty("the example client")
class Step15RpcConnectionTest {
    private final EventLoop loop = newGroup("client", 1).next();
    private final PeerServer listening = PeerServer.listen();
    private final Channel channel = connect();
    private final RpcConnection connection = onLoop(loop, () -> new RpcConnection(channel));
    private final RpcPeer server = new RpcPeer(listening.accept());

    @Test
    @DisplayName("a request goes out as one frame, and its promise gets the payload of the reply")
    void callsAndGetsAReply() {
        Future<ByteBuffer> call = send("ping");

        server.reply(server.expect("ping"), "pong");

        assertThat(replyOf(call)).isEqualTo("pong");
    }

    @Test
    @DisplayName("replies find their calls in any order, however their bytes are split")
    void matchesById() {
        Future<ByteBuffer> first = send("first");
        Future<ByteBuffer> second = send("second");
        long firstId = server.expect("first");
        long secondId = server.expect("second");
        assertThat(secondId).as("the id of the second call").isNotEqualTo(firstId);

        for (byte next : RpcPeer.frame(secondId, "for the second")) {
            server.socket().send(new byte[] {next});
            settle(loop);
        }
        Await.until("the reply to complete a call", () -> first.isDone() || second.isDone());
        assertOpen("the first call, whose reply has not come,", first);
        server.reply(firstId, "for the first");

        assertThat(replyOf(second)).isEqualTo("for the second");
        assertThat(replyOf(first)).isEqualTo("for the first");
    }

    @Test
    @DisplayName("a payload may be empty, or have MAX_PAYLOAD_BYTES")
    void carriesAnySize() {
        for (String text : List.of("", "x".repeat(MAX_PAYLOAD_BYTES))) {
            Future<ByteBuffer> call = send(text);

            server.reply(server.read().id(), text);

            assertThat(replyOf(call).length()).as("the bytes in the reply").isEqualTo(text.length());
        }
    }

    @Test
    @DisplayName("a late or repeated reply is ignored, and is never taken for another call's")
    void ignoresLateReplies() {
        Future<ByteBuffer> abandoned = send("abandoned");
        long oldId = server.expect("abandoned");
        abandoned.cancel(false);
        Future<ByteBuffer> next = send("next");
        long newId = server.expect("next");

        server.reply(oldId, "late");
        server.reply(oldId, "repeated");
        server.reply(newId, "right");

        assertThat(replyOf(next))
                .as("the reply of the call after the abandoned one")
                .isEqualTo("right");
    }

    @Test
    @DisplayName("a call that other code has ended is forgotten, even if its reply never comes")
    void forgetsFinishedCalls() {
        WeakReference<?> call = sendAndCancel();
        settle(loop);

        assertReleased("a call that was cancelled", call);
    }

    @Test
    @DisplayName("when the server closes, every call in flight fails, and so does a later one")
    void failsCallsOnClose() {
        List<Future<ByteBuffer>> calls = List.of(send("a"), send("b"), send("c"));
        calls.forEach(call -> server.read());

        server.socket().close();

        for (Future<ByteBuffer> call : calls) {
            assertThat(awaitCause("a call in flight, after the close", call)).isInstanceOf(IOException.class);
        }
        assertThat(awaitCause("a call on the closed connection", send("later"))).isInstanceOf(IOException.class);
    }

    @Test
    @DisplayName("when the server resets the connection, the call in flight fails")
    void failsCallsOnReset() {
        Future<ByteBuffer> call = send("ping");
        server.read();

        server.socket().reset();

        assertThat(awaitCause("the call in flight", call)).isInstanceOf(IOException.class);
    }

    @Test
    @DisplayName("a frame that is too long fails the calls, and closes the connection")
    void refusesALongFrame() {
        assertBadFrame(ByteBuffer.allocate(4)
                .putInt(Long.BYTES + MAX_PAYLOAD_BYTES + 1)
                .array());
    }

    @Test
    @DisplayName("so does a frame that is too short for an id")
    void refusesAShortFrame() {
        assertBadFrame(ByteBuffer.allocate(4 + 7).putInt(7).array());
    }

    private void assertBadFrame(byte[] frame) {
        Future<ByteBuffer> call = send("ping");
        server.read();

        server.socket().send(frame);

        assertThat(awaitCause("the call, after a bad frame", call)).isInstanceOf(DecoderException.class);
        awaitClosed("the connection with the bad frame", channel);
    }

    private WeakReference<?> sendAndCancel() {
        Future<ByteBuffer> call = send("never answered");
        server.read();
        call.cancel(false);
        return new WeakReference<>(call);
    }

    private Future<ByteBuffer> send(String text) {
        return onLoop(loop, () -> {
            Promise<ByteBuffer> reply = loop.newPromise();
            connection.send(UTF_8.encode(text), reply);
            return reply;
        });
    }

    private Channel connect() {
        ChannelFuture connecting = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(initializer(unused -> {}))
                .connect(listening.address());
        Await.result("the connect", connecting);
        return connecting.channel();
    }
}
