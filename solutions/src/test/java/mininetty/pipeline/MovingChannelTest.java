package mininetty.pipeline;

import static java.util.stream.Collectors.joining;
import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.newLoop;
import static mininetty.pipeline.LiveChannel.hold;
import static mininetty.pipeline.LiveChannel.shutDown;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPromise;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** What other threads may count on while a channel changes its loop. */
@Supervised
class MovingChannelTest {
    private final Events events = new Events();
    private final LiveChannel live = new LiveChannel().register(new EventRecorder(events));
    private final Channel channel = live.channel;
    private final Peer peer = live.connect();
    private final EventLoop first = channel.eventLoop();
    private final EventLoop second = newLoop(new TrackedThreads("second")).next();

    @Test
    @DisplayName("a write that waits at a busy old loop is not overtaken at the new one")
    @Contract({"C10", "D10"})
    void busyOldLoop() {
        deregister();
        CountDownLatch busy = hold(first);

        channel.write(bytes("1"));
        second.register(channel);
        channel.writeAndFlush(bytes("2"));
        Await.result("the new loop", second.submit(() -> channel.writeAndFlush(bytes("3"))));
        busy.countDown();

        peer.expect("123");
    }

    @Test
    @DisplayName("the new loop does not own the channel before it has run the writes that were held for it")
    @Contract({"C10", "D10"})
    void busyNewLoop() {
        deregister();
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        second.execute(() -> {
            entered.countDown();
            Await.latch("the test", release);
            channel.writeAndFlush(bytes("2"));
        });
        Await.latch("the new loop", entered);

        second.register(channel);
        channel.writeAndFlush(bytes("1"));
        Await.result("the old loop to let go", first.submit(() -> {}));
        release.countDown();

        peer.expect("12");
    }

    @Test
    @DisplayName("a thread's writes keep their order through many moves, with one loop at a time in a handler")
    @Contract({"C10", "D10"})
    void manyMoves() {
        AtomicInteger mostInside = new AtomicInteger();
        AtomicInteger inside = new AtomicInteger();
        channel.pipeline().addLast(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                mostInside.accumulateAndGet(inside.incrementAndGet(), Math::max);
                ctx.write(message, promise);
                inside.decrementAndGet();
            }
        });
        AtomicBoolean moving = new AtomicBoolean(true);
        Future<Integer> writer = new TrackedThreads("writer").start(() -> {
            int count = 0;
            for (; moving.get() && count < 10_000; count++) {
                ChannelFuture written = channel.writeAndFlush(bytes(count + ","));
                if (count % 16 == 0) { // Without a pause, all writes could be over before the first move.
                    Await.result("a write", written);
                }
            }
            return count;
        });

        for (int move = 0; move < 50; move++) {
            deregister();
            Await.result("the registration", (move % 2 == 0 ? second : first).register(channel));
        }
        moving.set(false);

        int total = Await.result("the writer", writer);
        peer.expect(IntStream.range(0, total).mapToObj(n -> n + ",").collect(joining()));
        assertThat(mostInside).as("the most threads in the handler at once").hasValue(1);
    }

    @Test
    @DisplayName("a close in the middle of a move fires the closing events")
    @Contract({"C5", "D10"})
    void closeDuringAMove() {
        deregister();
        CountDownLatch busy = hold(first);

        second.register(channel);
        ChannelFuture closed = channel.close();
        busy.countDown();

        Await.result("the close", closed);
        events.await("removed");
        assertThat(events).containsExactly("registered", "inactive", "unregistered", "removed");
    }

    @Test
    @DisplayName("a close just before a move fails the registration, and fires the closing events")
    @Contract({"C5", "D10"})
    void closeBeforeAMove() {
        deregister();
        CountDownLatch busy = hold(first);

        channel.close();
        ChannelFuture registration = second.register(channel);
        busy.countDown();

        Await.failure("the registration", registration);
        assertClosedWithEvents();
    }

    @Test
    @DisplayName("a move to a loop that has shut down closes the channel, with its events")
    @Contract({"C4", "D10"})
    void deadNewLoop() {
        deregister();
        shutDown(second);

        assertThat(Await.failure("the registration", second.register(channel)))
                .isInstanceOf(RejectedExecutionException.class);

        assertClosedWithEvents();
    }

    @Test
    @DisplayName("a channel can move on after its old loop has terminated")
    @Contract({"C19", "D10"})
    void deadOldLoop() {
        deregister();
        shutDown(first);

        Await.result("the registration", second.register(channel));

        peer.send("hello");
        events.await("read hello");
    }

    @Test
    @DisplayName("a channel whose only loop has terminated can be closed, with its events")
    @Contract({"D8", "D10"})
    void closeWithoutAnyLoop() {
        deregister();
        shutDown(first);

        channel.close();

        assertClosedWithEvents();
    }

    private void deregister() {
        Await.result("the deregistration", channel.deregister());
        events.clear();
    }

    private void assertClosedWithEvents() {
        events.await("removed");
        assertThat(events).containsExactly("inactive", "removed");
        assertThat(channel.closeFuture().isDone()).as("closeFuture is done").isTrue();
        peer.expectEof();
    }
}
