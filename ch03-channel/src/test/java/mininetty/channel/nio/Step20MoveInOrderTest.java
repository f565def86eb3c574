package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.bytes;
import static mininetty.channel.nio.ChannelFixtures.hold;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newLoop;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelPromise;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.20", title = "Keep the order during a move")
@NotOnNetty("a channel's own executor")
class Step20MoveInOrderTest extends ConnectionStory {
    private final NioEventLoop next = newLoop();
    private final Executor executor = channel.unsafe().executor();

    @BeforeEach
    void registerAndDeregister() {
        register();
        Await.result("the deregister future", channel.deregister());
        events.clear();
    }

    private void send(String task) {
        executor.execute(() -> events.add(task));
    }

    @Test
    @DisplayName("a task that waits at a busy old loop is not overtaken at the new one")
    @Contract({"C10", "D10"})
    void busyOldLoop() {
        CountDownLatch busy = hold(loop);

        send("before");
        next.register(channel);
        send("during 1");
        send("during 2");
        settle(next);
        assertThat(events)
                .as("what ran while the old loop was busy, with the task \"before\" still in its queue")
                .isEmpty();
        busy.countDown();

        events.await("during 2");
        send("after");
        events.await("after");
        assertThat(events).containsExactly("before", "channelRegistered", "during 1", "during 2", "after");
        events.assertRanOn("before", threadOf(loop));
        events.assertRanOn("during 1", threadOf(next));
    }

    @Test
    @DisplayName("the old loop owns the channel for its remaining tasks, and the new one from its arrival")
    @Contract("D10")
    void ownerInEachTask() {
        CountDownLatch busy = hold(loop);
        handler.on(
                "channelRegistered",
                () -> events.add("new loop owns it: " + channel.unsafe().inEventLoop()));

        executor.execute(
                () -> events.add("old loop owns it: " + channel.unsafe().inEventLoop()));
        ChannelFuture registration = next.register(channel);
        busy.countDown();

        Await.result("the register future", registration);
        settle(next);
        assertThat(events).containsExactly("old loop owns it: true", "channelRegistered", "new loop owns it: true");
    }

    @Test
    @DisplayName("the new loop does not own the channel in a task that was ahead of the arrival")
    @Contract({"C10", "D10"})
    void busyNewLoop() {
        CountDownLatch busy = hold(next);
        next.execute(() -> channel.writeAndFlush(bytes("2")));

        next.register(channel);
        channel.writeAndFlush(bytes("1"));
        settle(loop);
        busy.countDown();

        assertThat(peer.readText(2))
                .as("the order of two writes; \"2\" was made on the new loop, while the channel was in transit")
                .isEqualTo("12");
    }

    @Test
    @DisplayName("a move cannot slip in between a sender's check and its queuing of the task")
    @Contract({"C10", "D10"})
    void moveDuringExecute() {
        AtomicReference<Runnable> beforeQueuing = new AtomicReference<>(() -> {});
        EventLoop old = pausingBeforeExecute(loop, beforeQueuing);
        NioSocketChannel moving = new NioSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            protected void doRegister() {}
        };
        ChannelPromise registered = moving.newPromise();
        moving.unsafe().register(old, registered);
        Await.result("the register future", registered);
        Await.result("the deregister future", moving.deregister());
        Thread mover = new TrackedThreads("mover").newThread(() -> next.register(moving));
        beforeQueuing.set(() -> {
            mover.start();
            Await.until(
                    "the move to start, or to wait for the sender", () -> mover.getState() != Thread.State.RUNNABLE);
        });

        moving.unsafe()
                .executor()
                .execute(() -> events.add("owner: " + moving.unsafe().inEventLoop()));

        events.awaitSize(1);
        assertThat(events).withFailMessage("""
                        A task ran on a loop that no longer owned the channel. The order was:
                          sender: execute() finds that no move is under way
                          mover:  moveTo() starts a move, and queues the hand-over on the old loop
                          sender: queues its task on the old loop, behind the hand-over""").containsExactly("owner: true");
        Await.until("the move to end", moving::isRegistered);
    }

    /** Returns a view of the loop whose next {@code execute} first runs the action that the test has set. */
    private static EventLoop pausingBeforeExecute(EventLoop real, AtomicReference<Runnable> action) {
        InvocationHandler calls = (proxy, method, args) -> {
            if (method.getName().equals("execute")) {
                action.getAndSet(() -> {}).run();
            }
            return method.invoke(real, args);
        };
        return (EventLoop)
                Proxy.newProxyInstance(EventLoop.class.getClassLoader(), new Class<?>[] {EventLoop.class}, calls);
    }

    @Test
    @DisplayName("a task that throws does not take the other waiting tasks with it")
    @Contract({"L3", "D10"})
    void throwingTask() {
        Error boom = Logs.expect(new Error("boom"));
        CountDownLatch busy = hold(loop);

        next.register(channel);
        executor.execute(() -> {
            throw boom;
        });
        send("behind it");
        busy.countDown();

        Logs.awaitLogged(boom);
        settle(next);
        assertThat(events).as("what ran on the new loop").contains("behind it");
    }

    @Test
    @DisplayName("if the new loop refuses, the old one closes the channel and runs the waiting tasks")
    @Contract({"C4", "D10"})
    void deadNewLoop() {
        Await.result("the new loop to end", next.shutdownGracefully(0, 0, SECONDS));
        CountDownLatch busy = hold(loop);

        ChannelFuture registration = next.register(channel);
        send("during");
        busy.countDown();

        assertThat(Await.failure("the register future", registration)).isInstanceOf(RejectedExecutionException.class);
        events.await("handlerRemoved");
        assertThat(channel.eventLoop())
                .as("the channel's loop after the refusal")
                .isSameAs(loop);
        assertThat(events).containsExactly("during", "channelInactive", "handlerRemoved");
        events.assertAllRanOn(threadOf(loop));
    }

    @Test
    @DisplayName("a channel can move on after its old loop has ended")
    @Contract({"C19", "D10"})
    void deadOldLoop() {
        Await.result("the old loop to end", loop.shutdownGracefully(0, 0, SECONDS));

        Await.result("the register future", next.register(channel));

        peer.send("hello");
        handler.expectText("hello");
    }

    @Test
    @DisplayName("a return to the same loop after it has ended closes the channel, with its events")
    @Contract({"C4", "D10"})
    void deadSameLoop() {
        Await.result("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));
        handler.on(
                "channelInactive", () -> events.add("owned: " + channel.unsafe().inEventLoop()));

        assertThat(Await.failure("the register future", loop.register(channel)))
                .isInstanceOf(RejectedExecutionException.class);

        events.await("handlerRemoved");
        assertThat(events).containsExactly("channelInactive", "owned: true", "handlerRemoved");
    }

    @Test
    @DisplayName("a channel that never had a loop rejects tasks")
    void noLoop() {
        assertThatThrownBy(() -> newClient().unsafe().executor().execute(() -> {}))
                .isInstanceOf(RejectedExecutionException.class);
    }
}
