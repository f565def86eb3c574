package mininetty.bootstrap;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.listen;
import static mininetty.bootstrap.Wiring.onLoop;
import static mininetty.bootstrap.Wiring.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.FailingServerChannel;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.5", title = "Back off when accept fails")
class Step05BackOffTest {
    private final Events events = new Events();
    private final IOException noDescriptors = Logs.expect(new IOException("Too many open files"));

    @Test
    @DisplayName("an exception that reaches the acceptor turns auto-read off, and travels on")
    @Contract("B8")
    void pausesAndPassesOn() {
        Channel serverChannel = listen(server(newGroup("boss", 1)));
        serverChannel.pipeline().addLast(new Catcher());

        boolean stillAccepting = failAccept(serverChannel);

        assertThat(stillAccepting)
                .as("autoRead; with it on, the next accept fails at once")
                .isFalse();
        assertThat(events).as("behind the acceptor").containsExactly("caught");
        assertThat(serverChannel.isOpen())
                .as("the server channel is open; descriptors may be free again soon")
                .isTrue();
    }

    @Test
    @DisplayName("a handler that swallows the exception earlier prevents the pause")
    @Contract("B8")
    void swallowedExceptionPausesNothing() {
        Channel serverChannel = listen(server(newGroup("boss", 1)).handler(new Catcher()));

        failAccept(serverChannel);

        assertThat(events).containsExactly("caught");
        assertThat(serverChannel.config().isAutoRead())
                .as("autoRead afterwards")
                .isTrue();
    }

    @Test
    @DisplayName("after one second, and no sooner, the connection that waited is served")
    @Contract("B8")
    @NotOnNetty("a clock for a loop")
    void resumesAfterASecond() {
        ManualClock clock = new ManualClock();
        Channel serverChannel = listen(server(newGroup("boss", 1, clock)));
        failAccept(serverChannel);
        Peer.connect(serverChannel.localAddress()).send("x");

        advance(clock, 999, serverChannel);
        assertThat(events).as("the connection's events after 999 ms").isEmpty();
        assertThat(serverChannel.config().isAutoRead())
                .as("autoRead after 999 ms")
                .isFalse();

        advance(clock, 1, serverChannel);
        assertThat(serverChannel.config().isAutoRead())
                .as("autoRead after a second")
                .isTrue();
        events.await("read x");
    }

    @Test
    @DisplayName("a server channel that its owner has paused stays paused, and the exception still travels on")
    @Contract("B8")
    @NotOnNetty("a clock for a loop")
    void respectsTheOwnersPause() {
        ManualClock clock = new ManualClock();
        Channel serverChannel = listen(server(newGroup("boss", 1, clock)).option(ChannelOption.AUTO_READ, false));
        serverChannel.pipeline().addLast(new Catcher());

        failAccept(serverChannel);
        advance(clock, 5000, serverChannel);

        assertThat(serverChannel.config().isAutoRead())
                .as("autoRead, which the acceptor did not turn off")
                .isFalse();
        assertThat(events).as("behind the acceptor").containsExactly("caught");
    }

    @Test
    @DisplayName("an accept that keeps failing is tried once a second, until it works")
    @Contract({"B8", "C15"})
    @NotOnNetty("a clock for a loop, and an accept that fails")
    void neitherSpinsNorDies() {
        ManualClock clock = new ManualClock();
        Channel serverChannel = listen(new ServerBootstrap()
                .group(newGroup("boss", 1, clock))
                .childHandler(new Witness(events))
                .channelFactory(() -> new FailingServerChannel(2, noDescriptors, events)));
        Peer.connect(serverChannel.localAddress()).send("x");
        events.await("accept failed");

        advance(clock, 0, serverChannel);
        assertThat(events).as("within the first second").containsExactly("accept failed");

        advance(clock, 1000, serverChannel);
        events.awaitSize(2);
        advance(clock, 0, serverChannel);
        assertThat(events).as("within the next").containsExactly("accept failed", "accept failed");

        advance(clock, 1000, serverChannel);
        events.await("read x");
    }

    private ServerBootstrap server(EventLoopGroup group) {
        return new ServerBootstrap()
                .group(group)
                .channel(NioServerSocketChannel.class)
                .childHandler(new Witness(events));
    }

    /** Does what the server channel does when an accept throws. Returns whether auto-read is on right after it. */
    private boolean failAccept(Channel serverChannel) {
        return onLoop(serverChannel.eventLoop(), () -> {
            serverChannel.pipeline().fireExceptionCaught(noDescriptors);
            return serverChannel.config().isAutoRead();
        });
    }

    private static void advance(ManualClock clock, long millis, Channel serverChannel) {
        clock.advance(millis, MILLISECONDS);
        settle(serverChannel.eventLoop());
    }

    private final class Catcher extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
            events.add(cause == noDescriptors ? "caught" : "caught " + cause);
        }
    }
}
