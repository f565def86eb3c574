package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static mininetty.pipeline.Ch04Fixtures.take;
import static mininetty.pipeline.Ch04Fixtures.text;
import static mininetty.pipeline.Handlers.onRead;
import static mininetty.pipeline.Handlers.onWrite;
import static mininetty.pipeline.Handlers.tagIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.6", title = "Write from any thread, block on your own")
class Step06ExecutorsTest {
    private final Events events = new Events();
    private final TrackedThreads threads = new TrackedThreads("worker");
    private final LiveChannel live = new LiveChannel();

    /** Takes writes and sends none, so that only those in transit count. */
    private ChannelHandler swallowing() {
        return onWrite((ctx, message, promise) -> promise.setSuccess());
    }

    private void setHighMark(int bytes) {
        live.channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(1, bytes));
    }

    @Test
    @DisplayName("requests from another thread reach the handlers on the loop, and then the peer")
    @Contract("C10")
    void hopsToTheLoop() {
        live.channel.config().setAutoRead(false);
        Peer peer = live.register(new RequestRecorder(events)).connect();

        Await.result("the write", live.channel.writeAndFlush(bytes("hello")));
        Await.result("the close", live.channel.close());

        peer.expect("hello");
        assertThat(events).containsExactly("connect", "write hello", "flush", "close");
        events.assertAllRanOn(live.loopThread());
    }

    @Test
    @DisplayName("each thread's writes keep their order, and no two messages mix")
    @Contract("C10")
    void writersKeepTheirOrder() {
        Peer peer = live.register().connect();
        List<String> writers = List.of("a", "b", "c");

        for (String writer : writers) {
            threads.newThread(() -> linesOf(writer).forEach(line -> live.channel.writeAndFlush(bytes(line + "\n"))))
                    .start();
        }

        List<String> received = Stream.generate(peer::readLine).limit(3 * 50).toList();
        for (String writer : writers) {
            assertThat(received).filteredOn(line -> line.startsWith(writer)).isEqualTo(linesOf(writer));
        }
    }

    private static List<String> linesOf(String writer) {
        return IntStream.range(0, 50).mapToObj(i -> writer + i).toList();
    }

    @Test
    @DisplayName("a write sends the bytes that the buffer stood for when write was called")
    @Contract({"C10", "D15"})
    @FailsOnNetty("but was: \"o\"")
    void callerMayMoveThePosition() {
        Peer peer = live.register().connect();
        ByteBuffer buffer = bytes("hello");

        CountDownLatch release = live.holdLoop();
        live.channel.write(buffer);
        take(buffer, 4);
        live.channel.writeAndFlush(bytes("\n"));
        release.countDown();

        assertThat(peer.readLine()).isEqualTo("hello");
    }

    @Test
    @DisplayName("a write counts, with 32 bytes on top, from the call until the loop takes it")
    @Contract("C11")
    void countsBytesInTransit() {
        live.register(swallowing());
        setHighMark(100 + 32);

        CountDownLatch release = live.holdLoop();
        live.channel.write(bytes("x".repeat(100)));
        live.channel.flush();
        assertThat(live.channel.isWritable())
                .as("writable at the high mark; only writes count")
                .isTrue();
        release.countDown();
        live.settle();

        release = live.holdLoop();
        live.channel.write(bytes("x".repeat(101)));
        assertThat(live.channel.isWritable())
                .as("writable one byte over the mark, with the loop busy")
                .isFalse();
        release.countDown();
        live.settle();
        assertThat(live.channel.isWritable())
                .as("writable once the write has left the queue")
                .isTrue();
    }

    @Test
    @DisplayName("handlers hear on the loop when writes in transit change the writability")
    @Contract("C11")
    void announcesWritability() {
        live.register(swallowing(), new ChannelInboundHandlerAdapter() {
            @Override
            public void channelWritabilityChanged(ChannelHandlerContext ctx) {
                events.add("changed");
            }
        });
        setHighMark(100);

        Await.result("the write, which is never refused", live.channel.writeAndFlush(bytes("x".repeat(1000))));

        events.awaitSize(2);
        events.assertAllRanOn(live.loopThread());
    }

    @Test
    @DisplayName("a write has stopped counting as in transit by the time the handler gets it")
    @Contract("C11")
    void neverCountsTwice() {
        live.register(onWrite((ctx, message, promise) ->
                events.add("writable: " + ctx.channel().isWritable())));
        setHighMark(100);
        CountDownLatch release = live.holdLoop();

        live.channel.writeAndFlush(bytes("x".repeat(1000)));
        release.countDown();

        events.awaitSize(1);
        assertThat(events)
                .as("or the outbound buffer would count it a second time")
                .containsExactly("writable: true");
    }

    @Test
    @DisplayName("a channel keeps to one executor of a group, and the next channel gets the next")
    @Contract("P11")
    void pinsPerChannelAndGroup() {
        EventExecutorGroup group = newExecutors(3, threads);
        EventExecutorGroup otherGroup = newExecutors(1, threads);
        ChannelPipeline second = new LiveChannel().pipeline.addLast(group, "a", tagIn("a"));

        live.pipeline.addLast(group, "a", tagIn("a")).addLast(otherGroup, "b", tagIn("b"));
        live.pipeline.addLast(group, "c", tagIn("c"));

        EventExecutor pinned = live.pipeline.context("a").executor();
        assertThat(live.pipeline.context("c").executor())
                .withFailMessage("Two handlers of one channel got different executors of the same group.")
                .isSameAs(pinned);
        assertThat(live.pipeline.context("b").executor().parent())
                .as("another group")
                .isSameAs(otherGroup);
        assertThat(second.context("a").executor()).as("another channel").isNotSameAs(pinned);
        assertThat(group.next())
                .as("two channels have used two turns of three")
                .isNotIn(pinned, second.context("a").executor());
    }

    @Test
    @DisplayName("a handler on its own executor may block: the loop goes on, and the events stay in order")
    @Contract("P11")
    void blocksOnlyItself() {
        CountDownLatch release = new CountDownLatch(1);
        live.pipeline.addLast(newExecutors(3, threads), onRead((ctx, message) -> {
            Await.latch("the test to release the handler", release);
            events.add(text(message));
        }));
        live.register();

        linesOf("m").forEach(live.pipeline::fireChannelRead);
        live.settle();
        release.countDown();

        events.awaitSize(50);
        assertThat(events.withThreads().stream()
                        .map(event -> event.thread().getName())
                        .distinct())
                .as("the threads that ran the handler; with several, messages overtake each other")
                .hasSize(1);
        assertThat(events).containsExactlyElementsOf(linesOf("m"));
        events.assertAllRanOn(threads.only());
    }

    @Test
    @DisplayName("writes that wait for a handler's executor count too")
    @Contract({"P11", "C11"})
    void countsBytesWaitingForExecutor() {
        EventExecutorGroup workers = newExecutors(1, threads);
        live.pipeline.addLast(workers, new RequestRecorder(events));
        live.register().pipeline.addFirst(swallowing());
        setHighMark(100);

        CountDownLatch release = LiveChannel.hold(workers);
        ChannelFuture written = live.onLoop(() -> live.channel.writeAndFlush(bytes("x".repeat(100))));
        assertThat(live.channel.isWritable())
                .as("writable while the executor is busy")
                .isFalse();

        release.countDown();
        Await.result("the write", written);
        Await.result("the flush to leave the executor", workers.submit(() -> true));
        live.settle();
        assertThat(live.channel.isWritable()).as("writable afterwards").isTrue();
        events.assertAllRanOn(threads.only());
    }

    @Test
    @DisplayName("a request for an executor that has shut down fails its promise, and stops counting")
    @Contract("C11")
    void failsWhenRejected() {
        Logs.expect(RejectedExecutionException.class);
        EventExecutorGroup workers = newExecutors(1, threads);
        live.register().pipeline.addLast(workers, new RequestRecorder(events));
        setHighMark(100);
        LiveChannel.shutDown(workers);

        ChannelFuture written = live.channel.writeAndFlush(bytes("x".repeat(1000)));

        assertThat(Await.failure("the write", written)).isInstanceOf(RejectedExecutionException.class);
        assertThat(live.channel.isWritable())
                .as("writable, as nothing is waiting")
                .isTrue();
        assertThatCode(live.channel::flush).as("a flush, which has no promise").doesNotThrowAnyException();
    }

    @Test
    @DisplayName("a close that a handler's dead executor cannot carry still closes the channel")
    @Contract("D8")
    @NotOnNetty("a fallback for an executor that has shut down")
    void closesPastADeadExecutor() {
        EventExecutorGroup workers = newExecutors(1, new TrackedThreads("worker"));
        Peer peer = live.register().connect();
        live.pipeline.addLast(workers, new ChannelOutboundHandlerAdapter());
        LiveChannel.shutDown(workers);

        live.channel.close();

        peer.expectEof();
        Await.done("closeFuture", live.channel.closeFuture());
    }

    @Test
    @DisplayName("the listeners of a context's promise run on that handler's executor")
    @Contract("P11")
    void listenersRunWithTheHandler() {
        live.register()
                .pipeline
                .addLast(newExecutors(1, threads), "own", tagIn("a"))
                .addLast("plain", tagIn("b"));

        live.pipeline
                .context("own")
                .newPromise()
                .addListener(done -> events.add("own"))
                .setSuccess();
        live.pipeline
                .context("plain")
                .newPromise()
                .addListener(done -> events.add("plain"))
                .setSuccess();

        events.assertRanOn("own", threads.only());
        events.assertRanOn("plain", live.loopThread());
    }

    @Test
    @DisplayName("a rejected write does not close the channel")
    @Contract("P9")
    void rejectedWriteLeavesChannelOpen() {
        Logs.expect(RejectedExecutionException.class);
        EventExecutorGroup workers = newExecutors(1, threads);
        live.register().pipeline.addLast(workers, new RequestRecorder(events));
        LiveChannel.shutDown(workers);

        Await.failure("the write", live.channel.write(bytes("x")));
        live.settle();

        assertThat(live.channel.isOpen()).as("the channel is open").isTrue();
    }
}
