package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static mininetty.pipeline.Ch04Fixtures.newServerChannel;
import static mininetty.pipeline.Handlers.onException;
import static mininetty.pipeline.Handlers.onWrite;
import static mininetty.pipeline.Handlers.tagIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Consumer;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.4", title = "Exceptions and the tail")
class Step04ExceptionsTest {
    private final Events events = new Events();
    private final RuntimeException boom = new IllegalStateException("boom");

    /** Throws from channelRead, read and flush. It notes an exception, and passes it on. */
    private class Thrower extends ChannelDuplexHandler {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            throw boom;
        }

        @Override
        public void read(ChannelHandlerContext ctx) {
            throw boom;
        }

        @Override
        public void flush(ChannelHandlerContext ctx) {
            throw boom;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
            events.add("thrower");
            ctx.fireExceptionCaught(cause);
        }
    }

    /** Puts the handler between two that note any exception. */
    private EmbeddedChannel between(ChannelHandler handler) {
        EmbeddedChannel channel = embedded();
        channel.pipeline().addLast(onException((ctx, cause) -> events.add("before")), handler);
        channel.pipeline().addLast(onException((ctx, cause) -> events.add("after: " + cause.getMessage())));
        return channel;
    }

    @Test
    @DisplayName("an exception goes to the handler that threw it, and from there toward the tail")
    @Contract("P8")
    void throwerHearsFirst() {
        between(new Thrower()).pipeline().fireChannelRead("x");

        assertThat(events).containsExactly("thrower", "after: boom");
    }

    @Test
    @DisplayName("an exception from exceptionCaught is logged, and goes nowhere else")
    @Contract("P8")
    void secondExceptionIsLogged() {
        Logs.expect(boom);
        RuntimeException second = Logs.expect(new RuntimeException("second"));
        EmbeddedChannel channel = between(new Thrower() {
            @Override
            public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                events.add("thrower");
                throw second;
            }
        });

        channel.pipeline().fireChannelRead("x");

        assertThat(events).containsExactly("thrower");
        assertThat(Logs.entries())
                .as("the log, which should tell of the second exception")
                .anyMatch(entry ->
                        second.equals(entry.thrown()) || entry.message().contains(second.toString()));
    }

    @Test
    @DisplayName("an exception from write fails the promise, and fires nothing")
    @Contract("P9")
    void writeFailsItsPromise() {
        EmbeddedChannel channel = between(onWrite((ctx, message, promise) -> {
            throw boom;
        }));

        assertThat(channel.write("x").cause()).isSameAs(boom);
        assertThat(events).isEmpty();
        assertThat(channel.isOpen()).as("the channel is open").isTrue();
    }

    @Test
    @DisplayName("an exception that comes too late for its promise is logged")
    @Contract("P9")
    void lateExceptionIsLogged() {
        Logs.expect(boom);
        EmbeddedChannel channel = between(onWrite((ctx, message, promise) -> {
            promise.setSuccess();
            throw boom;
        }));

        assertThat(channel.write("x").isSuccess()).as("the write has succeeded").isTrue();

        assertThat(Logs.entries())
                .as("the log, which should have a warning with the exception")
                .anyMatch(entry -> boom.equals(entry.thrown()));
        assertThat(events).isEmpty();
    }

    @Test
    @DisplayName("flush and read have no promise, so their exceptions travel as events")
    @Contract("P9")
    void noPromiseMeansEvent() {
        EmbeddedChannel channel = between(new Thrower());

        channel.flush();
        assertThat(events).as("after flush()").containsExactly("thrower", "after: boom");

        events.clear();
        channel.read();
        assertThat(events).as("after read()").containsExactly("thrower", "after: boom");
    }

    @Test
    @DisplayName("the tail warns of an exception that nobody handled, and leaves the channel open")
    @Contract("P10")
    void tailWarns() {
        Logs.expect(boom);
        LiveChannel live = new LiveChannel().register();

        live.pipeline.fireExceptionCaught(boom);

        assertThat(Logs.awaitLogged(boom).level()).isEqualTo(Level.WARNING);
        live.settle();
        assertThat(live.channel.isOpen()).as("the channel is open").isTrue();
    }

    @Test
    @DisplayName("the tail drops a message that nobody took, with a debug line, and leaves the channel open")
    @Contract("P10")
    void tailDropsQuietly() {
        LiveChannel live = new LiveChannel().register();
        int earlier = Logs.entries().size();

        live.pipeline.fireChannelRead("unwanted").fireChannelRead(live.channel);
        live.settle();

        assertThat(Logs.entries().stream().skip(earlier).map(Logs.Entry::level))
                .as("the levels of what the tail logged")
                .containsOnly(Level.DEBUG);
        assertThat(live.channel.isOpen()).as("the channel is open").isTrue();
    }

    @Test
    @DisplayName("the tail closes an accepted connection or another resource that nobody took")
    @Contract({"P10", "D8"})
    @FailsOnNetty("freed")
    void tailFreesResources() {
        LiveChannel server = new LiveChannel(newServerChannel()).register();
        Await.result("the bind", server.onLoop(() -> server.channel.bind(Peer.anyPort())));
        AutoCloseable resource = () -> events.add("freed");

        server.pipeline.fireChannelRead(resource);
        events.await("freed");

        Peer.connect(server.channel.localAddress()).expectClosed();
        assertThat(server.channel.isOpen()).as("the server channel is open").isTrue();
    }

    @Test
    @DisplayName("a message for an executor that has shut down is closed too")
    @Contract("D14")
    @FailsOnNetty("RejectedExecutionException")
    void freesWhenRejected() {
        EventExecutorGroup workers = newExecutors(1, new TrackedThreads("worker"));
        LiveChannel live = new LiveChannel().register(new EventRecorder(events));
        live.pipeline.addLast(workers, tagIn("a"));
        LiveChannel.shutDown(workers);
        events.clear();
        AutoCloseable resource = () -> events.add("freed");

        live.pipeline.context(EventRecorder.class).fireChannelRead(resource);

        assertThat(events).containsExactly("freed");
    }

    @Test
    @DisplayName("a message that cannot be closed is only logged")
    @Contract("P10")
    @NotOnNetty("closing an AutoCloseable at the tail")
    void failedReleaseIsLogged() {
        IOException boom = Logs.expect(new IOException("boom"));
        AutoCloseable stubborn = () -> {
            throw boom;
        };

        new LiveChannel().register().pipeline.fireChannelRead(stubborn);

        assertThat(Logs.awaitLogged(boom).level()).isEqualTo(Level.WARNING);
    }

    @Test
    @DisplayName("every request refuses a promise of another channel, one that is done, and the closeFuture")
    @Contract("P20")
    void refusesWrongPromises() {
        EmbeddedChannel channel = embedded();
        List<Consumer<ChannelPromise>> requests = List.of(
                promise -> channel.write("x", promise),
                promise -> channel.writeAndFlush("x", promise),
                promise -> channel.bind(Peer.anyPort(), promise),
                promise -> channel.connect(Peer.anyPort(), promise),
                promise -> channel.disconnect(promise),
                promise -> channel.deregister(promise),
                promise -> channel.close(promise));
        List<ChannelPromise> wrong = List.of(
                embedded().newPromise(), channel.newPromise().setSuccess(), (ChannelPromise) channel.closeFuture());

        List<String> kinds = List.of("a promise of another channel", "a promise that is done", "the closeFuture");

        for (Consumer<ChannelPromise> request : requests) {
            for (ChannelPromise promise : wrong) {
                assertThatThrownBy(
                                () -> request.accept(promise), "a request with %s", kinds.get(wrong.indexOf(promise)))
                        .isInstanceOf(IllegalArgumentException.class);
            }
        }

        assertThat(channel.isOpen()).isTrue();
        assertThat(channel.finish()).as("whether anything was written").isFalse();
    }

    @Test
    @DisplayName("a request whose promise is cancelled reaches no handler")
    @Contract("P20")
    void skipsACancelledRequest() {
        EmbeddedChannel channel = embedded();
        channel.pipeline().addLast(new RequestRecorder(events));
        ChannelPromise cancelled = channel.newPromise();
        cancelled.cancel(false);

        channel.write("x", cancelled);

        assertThat(events).isEmpty();
    }
}
