package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.newServerChannel;
import static mininetty.pipeline.Ch04Fixtures.unregistered;
import static mininetty.pipeline.Handlers.onRead;
import static mininetty.pipeline.Handlers.onWrite;
import static mininetty.pipeline.Handlers.tagIn;
import static mininetty.pipeline.Handlers.tagOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.net.SocketAddress;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.3", title = "Pass requests toward the head")
class Step03OutboundTest {
    private final Events events = new Events();

    @Test
    @DisplayName("a write passes the outbound handlers tail to head, and skips the inbound ones")
    @Contract({"P1", "P2"})
    void travelsTailToHead() {
        EmbeddedChannel channel = embedded(tagIn("X"), tagOut("a"), tagOut("b"), tagIn("Y"), tagIn("Z"), tagOut("c"));

        ChannelFuture written = channel.write(">");
        assertThat(written.cause()).as("the failure of the write").isNull();
        assertThat(channel.outboundMessages()).as("before the flush").isEmpty();

        channel.flush();
        assertThat(channel.outboundMessages())
                .as("what reached the head; each outbound handler should append its letter once, from the tail on")
                .containsExactly(">cba");
        assertThat(written.isSuccess())
                .as("the caller's promise has travelled along, and succeeded")
                .isTrue();
    }

    @Test
    @DisplayName("ctx.write starts at the previous handler, and channel.write at the tail")
    @Contract("P2")
    void contextStartsAtPrevious() {
        ChannelHandler middle = tagOut("b");
        EmbeddedChannel channel = embedded(tagOut("a"), middle, tagOut("c"));
        ChannelHandlerContext ctx = channel.pipeline().context(middle);

        ctx.writeAndFlush("ctx>");
        ctx.channel().writeAndFlush("channel>");

        assertThat(channel.outboundMessages()).containsExactly("ctx>a", "channel>cba");
    }

    @Test
    @DisplayName("a request that a handler does not pass on stops there")
    @Contract("P1")
    void stopsWhereNotForwarded() {
        EmbeddedChannel channel = embedded(onWrite((ctx, message, promise) -> events.add("kept " + message)));

        ChannelFuture written = channel.writeAndFlush("secret");

        assertThat(events).containsExactly("kept secret");
        assertThat(channel.outboundMessages()).isEmpty();
        assertThat(written.isDone())
                .as("the promise is the handler's to complete")
                .isFalse();
    }

    @Test
    @DisplayName("a request passes by a handler that has not had handlerAdded")
    @Contract({"P5", "D9"})
    @FailsOnNetty("not registered to an event loop")
    void skipsHandlerThatIsNotReady() {
        EmbeddedChannel channel = unregistered();
        channel.pipeline().addLast(new RequestRecorder(events));

        channel.close();

        assertThat(events).as("what the handler saw before the registration").isEmpty();
        assertThat(channel.isOpen()).as("the channel is open").isFalse();
    }

    @Test
    @DisplayName("what a handler throws is not thrown at whoever made the request")
    @Contract("P9")
    void keepsFailureFromCaller() {
        EmbeddedChannel channel = embedded(onWrite((ctx, message, promise) -> {
            throw new LinkageError("not even an Error");
        }));

        assertThatCode(() -> channel.write("x")).doesNotThrowAnyException();
    }

    @Test
    @DisplayName("a request from another thread does not call the handler on that thread")
    @Contract("C10")
    void neverRunsOnTheCallersThread() {
        LiveChannel live = new LiveChannel().register(new RequestRecorder(events));
        live.holdLoop();

        live.channel.write(bytes("x"));

        assertThat(events)
                .as("while the loop is busy, nobody else may call its handlers")
                .isEmpty();
    }

    @Test
    @DisplayName("on a TCP channel a disconnect travels as a close")
    @Contract("C21")
    void disconnectIsClose() {
        LiveChannel live = new LiveChannel().register(new RequestRecorder(events));
        Peer peer = live.connect();

        Await.result("the disconnect", live.onLoop(live.channel::disconnect));

        peer.expectEof();
        assertThat(events).containsSubsequence("connect", "close").doesNotContain("disconnect");
    }

    @Test
    @DisplayName("bind, connect and deregister pass the handlers and reach the socket")
    @Contract("P1")
    void otherRequestsArrive() {
        LiveChannel server = new LiveChannel(newServerChannel()).register(new RequestRecorder(events));
        LiveChannel client = new LiveChannel().register(new RequestRecorder(events));
        server.channel.config().setAutoRead(false);
        client.channel.config().setAutoRead(false);

        Await.result("the bind", server.onLoop(() -> server.channel.bind(Peer.anyPort())));
        SocketAddress address = server.channel.localAddress();
        Await.result("the connect", client.onLoop(() -> client.channel.connect(address, Peer.anyPort())));
        Await.result("the deregistration", client.onLoop(client.channel::deregister));

        assertThat(events).containsExactly("bind", "connect from a given address", "deregister");
        assertThat(client.channel.remoteAddress()).isEqualTo(address);
    }

    @Test
    @DisplayName("auto-read is a read() through all handlers, after channelActive and after each pass of reads")
    @Contract("C18")
    void autoReadAsksAgain() {
        EmbeddedChannel channel = embedded(new EventRecorder(events), new RequestRecorder(events));
        assertThat(events).containsExactly("added", "registered", "active", "read()");

        events.clear();
        channel.writeInbound("x", "y");
        assertThat(events).containsExactly("read x", "read y", "readComplete", "read()");
    }

    @Test
    @DisplayName("with auto-read off, the head asks for nothing")
    @Contract("C18")
    void noAutoRead() throws Exception {
        EmbeddedChannel channel = unregistered();
        channel.config().setAutoRead(false);
        channel.pipeline().addLast(new RequestRecorder(events));

        channel.register();
        channel.writeInbound("x");
        assertThat(events).isEmpty();

        channel.read();
        assertThat(events).containsExactly("read()");
    }

    @Test
    @DisplayName("a handler that writes back what it reads is an echo over a real socket")
    @Contract({"C18", "P2"})
    void echoes() {
        Peer peer = new LiveChannel()
                .register(onRead(ChannelHandlerContext::writeAndFlush))
                .connect();

        peer.send("ping");
        peer.expect("ping");
        peer.send("pong");
        peer.expect("pong");
    }
}
