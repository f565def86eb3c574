package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static mininetty.pipeline.Handlers.onRead;
import static mininetty.pipeline.Handlers.onWrite;
import static mininetty.pipeline.Handlers.tagIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.DefaultChannelPromise;
import mininetty.codec.StringDecoder;
import mininetty.codec.StringEncoder;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class PipelineEdgesTest {
    private final Events events = new Events();

    private abstract static class Middle<A, B> extends SimpleChannelInboundHandler<B> {}

    @Test
    @DisplayName("handlers are found, removed and replaced by name, by instance and by class")
    @Contract("P3")
    void findsThreeWays() {
        ChannelHandler decoder = new StringDecoder();
        ChannelPipeline pipeline =
                embedded().pipeline().addLast("text", decoder).addFirst(tagIn("a"), new StringEncoder());

        assertThat(pipeline.names()).endsWith("StringEncoder#0", "text");
        assertThat(pipeline.get("text")).isSameAs(decoder).isSameAs(pipeline.get(StringDecoder.class));
        assertThat(pipeline.replace(StringDecoder.class, null, new StringEncoder()))
                .isSameAs(decoder);
        assertThat(pipeline.names()).endsWith("StringEncoder#0", "StringEncoder#1");
        assertThat(pipeline.get("text")).isNull();
        assertThatThrownBy(() -> pipeline.remove(StringDecoder.class)).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    @DisplayName("a refused addition or replacement changes nothing, and the handler can still be added")
    @Contract({"P3", "P4"})
    void refusalChangesNothing() {
        ChannelHandler handler = tagIn("x");
        ChannelPipeline pipeline =
                embedded().pipeline().addLast("a", tagIn("a")).addLast("b", tagIn("b"));

        assertThatThrownBy(() -> pipeline.addLast("a", handler)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> pipeline.replace("b", "a", handler)).isInstanceOf(IllegalArgumentException.class);

        assertThat(pipeline.addLast("c", handler).names()).containsExactly("a", "b", "c");
    }

    @Test
    @DisplayName("a deregistered channel can be closed after its last loop has ended")
    @Contract("D8")
    void closesWithoutItsLoop() {
        LiveChannel live = new LiveChannel().register();
        Peer peer = live.connect();
        Await.result("the deregistration", live.channel.deregister());
        LiveChannel.shutDown(live.channel.eventLoop());

        live.channel.close();

        peer.expectEof();
        Await.done("closeFuture", live.channel.closeFuture());
    }

    @Test
    @DisplayName("after a move, even what the old loop sends reaches the handlers on the new one")
    @Contract("C19")
    void leavesTheOldLoopBehind() {
        BlockingQueue<Thread> callers = new LinkedBlockingQueue<>();
        LiveChannel old = new LiveChannel().register(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object message) {
                callers.add(Thread.currentThread());
            }
        });
        Await.result("the deregistration", old.channel.deregister());
        old.onLoop(() -> old.pipeline.fireChannelRead("between loops"));
        assertThat(callers.poll()).isSameAs(old.loopThread());

        // Held, so that the new loop has not been to the handler before the old one comes.
        LiveChannel moved = new LiveChannel(old.channel);
        CountDownLatch release = moved.holdLoop();
        moved.startRegistering();
        old.onLoop(() -> old.pipeline.fireChannelRead("late"));
        release.countDown();

        assertThat(Await.next("the late message", callers)).isSameAs(moved.loopThread());
    }

    @Test
    @DisplayName("a handler sees the events that it causes inside handlerAdded")
    @Contract("P5")
    void seesItsOwnEvents() {
        embedded().pipeline().addLast(new EventRecorder(events) {
            @Override
            public void handlerAdded(ChannelHandlerContext ctx) {
                ctx.pipeline().fireUserEventTriggered("hello");
            }
        });

        assertThat(events).containsExactly("event hello");
    }

    @Test
    @DisplayName("a request for a pinned handler does not spin its executor while the registration waits")
    @Contract({"P5", "P11"})
    void noSpinBeforeRegistration() {
        TrackedThreads threads = new TrackedThreads("worker");
        LiveChannel live = new LiveChannel();
        live.pipeline.addLast(newExecutors(1, threads), new RequestRecorder(events));
        live.holdLoop();
        live.startRegistering();

        live.channel.flush();

        Cpu.assertIdle(threads.only());
        assertThat(events).isEmpty();
    }

    @Test
    @DisplayName("a handler whose executor has shut down is still removed after close")
    @Contract("P12")
    void removedWithoutExecutor() {
        EventExecutorGroup workers = newExecutors(1, new TrackedThreads("worker"));
        LiveChannel live = new LiveChannel();
        live.pipeline.addLast(workers, new EventRecorder(events));
        live.register();
        LiveChannel.shutDown(workers);

        live.channel.close();

        events.assertRanOn("removed", live.loopThread());
    }

    @Test
    @DisplayName("a replacement keeps the executor, and its promises' listeners run there")
    @Contract({"P7", "P11"})
    void replacementKeepsExecutor() {
        TrackedThreads threads = new TrackedThreads("worker");
        LiveChannel live = new LiveChannel().register();
        live.pipeline.addLast(newExecutors(1, threads), "old", tagIn("a")).replace("old", "new", tagIn("b"));

        live.pipeline.context("new").newSucceededFuture().addListener(done -> events.add("listener"));

        events.assertRanOn("listener", threads.only());
    }

    @Test
    @DisplayName("SimpleChannelInboundHandler finds its type through a generic class in between")
    void findsMessageType() {
        EmbeddedChannel channel = embedded(new Middle<Integer, List<String>>() {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, List<String> message) {
                events.addAll(message);
            }
        });

        channel.writeInbound(1, List.of("mine"));

        assertThat(events).containsExactly("mine");
        assertThat(channel.inboundMessages()).containsExactly(1);
    }

    @Test
    @DisplayName("an embedded channel never fires channelInactive inside a handler's close")
    @Contract("C13")
    void embeddedCloseIsLikeARealOne() {
        EmbeddedChannel channel = embedded(new EventRecorder(events), onRead((ctx, message) -> {
            ctx.channel().close();
            events.add("close returned");
        }));

        channel.writeInbound("x");

        assertThat(events).containsSubsequence("close returned", "inactive", "removed");
        assertThatThrownBy(() -> channel.writeInbound("y")).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    @DisplayName("an embedded channel throws a failed write once, and says at the end what is left")
    void embeddedReportsFailures() {
        IOException boom = new IOException("boom");
        EmbeddedChannel channel = embedded(onWrite((ctx, message, promise) -> promise.setFailure(boom)));

        assertThatThrownBy(() -> channel.writeOutbound("x")).isSameAs(boom);

        assertThat(channel.writeInbound("y")).isTrue();
        assertThat(channel.finish()).isTrue();
        assertThat(channel.<String>readInbound()).isEqualTo("y");
        assertThat(channel.<String>readOutbound()).isNull();
    }

    @Test
    @DisplayName("an IdleStateHandler's subclass gets handlerAdded and handlerRemoved once")
    @Contract("P18")
    void idleHooksRunOnce() {
        embedded(new IdleStateHandler(1, 1, 1) {
                    @Override
                    public void handlerAdded(ChannelHandlerContext ctx) {
                        events.add("added");
                    }

                    @Override
                    public void handlerRemoved(ChannelHandlerContext ctx) {
                        events.add("removed");
                    }
                })
                .close();

        assertThat(events).containsExactly("added", "removed");
    }

    @Test
    @DisplayName("writeAndFlush from another thread is one task, so nothing can come between its halves")
    @Contract("C10")
    void writeAndFlushIsOneTask() {
        AtomicInteger tasks = new AtomicInteger();
        Events requests = new Events();
        EventExecutor executor = mock(EventExecutor.class);
        AtomicBoolean inTask = new AtomicBoolean();
        when(executor.next()).thenReturn(executor);
        when(executor.inEventLoop()).thenAnswer(call -> inTask.get());
        doAnswer(call -> {
                    tasks.incrementAndGet();
                    inTask.set(true);
                    call.<Runnable>getArgument(0).run();
                    inTask.set(false);
                    return null;
                })
                .when(executor)
                .execute(any());
        EmbeddedChannel embedded = Ch04Fixtures.embedded();
        embedded.pipeline().addLast(executor, new RequestRecorder(requests));
        tasks.set(0);

        embedded.writeAndFlush("x");

        assertThat(requests).containsExactly("write x", "flush");
        assertThat(tasks).hasValue(1);
    }

    @Test
    @DisplayName("a channel's promise needs a channel")
    void promiseWithoutAChannel() {
        assertThatThrownBy(() -> new DefaultChannelPromise(null)).isInstanceOf(NullPointerException.class);
    }
}
