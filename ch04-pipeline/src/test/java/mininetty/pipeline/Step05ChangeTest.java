package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.namesOf;
import static mininetty.pipeline.Ch04Fixtures.unregistered;
import static mininetty.pipeline.Decoding.messagesOf;
import static mininetty.pipeline.Handlers.onAdded;
import static mininetty.pipeline.Handlers.onException;
import static mininetty.pipeline.Handlers.onRead;
import static mininetty.pipeline.Handlers.onRemoved;
import static mininetty.pipeline.Handlers.tagIn;
import static mininetty.pipeline.Handlers.tagOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.5", title = "Change the pipeline while it runs")
class Step05ChangeTest {
    private final Events events = new Events();

    private static ChannelPipeline addPair(ChannelPipeline pipeline, String name) {
        return pipeline.addLast(name + " in", tagIn(name)).addLast(name + " out", tagOut(name));
    }

    @Test
    @DisplayName("a removed handler is skipped in both directions")
    @Contract("P6")
    void removesBothWays() {
        EmbeddedChannel channel = embedded();
        List.of("a", "b", "c").forEach(name -> addPair(channel.pipeline(), name));

        channel.pipeline().remove("b in");
        channel.pipeline().remove("b out");
        channel.pipeline().addBefore("c in", "new", tagOut("n"));
        channel.writeInbound(">");
        channel.writeOutbound(">");

        assertThat(namesOf(channel)).containsExactly("a in", "a out", "new", "c in", "c out");
        assertThat(messagesOf(channel)).containsExactly(">ac");
        assertThat(channel.outboundMessages()).containsExactly(">cna");
    }

    @Test
    @DisplayName("a removed handler is told once, and can be neither removed, replaced nor added again")
    @Contract({"P3", "P4", "P6"})
    void removesOnce() {
        ChannelHandler handler = onRemoved(ctx -> events.add("removed: " + ctx.name()));
        ChannelPipeline pipeline = embedded().pipeline().addLast("gone", handler);
        ChannelHandlerContext ctx = pipeline.context(handler);

        pipeline.remove(handler);

        assertThat(ctx.isRemoved()).as("ctx.isRemoved()").isTrue();
        assertThatThrownBy(() -> pipeline.remove(handler)).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> pipeline.replace("gone", "x", tagIn("x"))).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> pipeline.addLast(handler)).isInstanceOf(ChannelPipelineException.class);
        assertThat(events).containsExactly("removed: gone");
    }

    @Test
    @DisplayName("a handler that removes itself can still pass the current event on, and answer it")
    @Contract("P6")
    void forwardsAfterRemoval() {
        ChannelHandler once = onRead((ctx, message) -> {
            ctx.pipeline().remove(ctx.name());
            ctx.fireChannelRead(message + "!");
            ctx.writeAndFlush("bye>");
        });
        EmbeddedChannel channel = embedded(tagOut("a"), once, tagIn("b"));

        channel.writeInbound("1", "2");

        assertThat(messagesOf(channel)).containsExactly("1!b", "2b");
        assertThat(channel.outboundMessages()).containsExactly("bye>a");
    }

    @Test
    @DisplayName("a handler that is added during an event gets that event")
    @Contract("P6")
    void addsDuringEvent() {
        EmbeddedChannel channel = embedded(onRead((ctx, message) -> {
            ctx.pipeline().addAfter(ctx.name(), "new", tagIn("n"));
            ctx.fireChannelRead(message);
        }));

        channel.writeInbound(">");

        assertThat(messagesOf(channel)).containsExactly(">n");
    }

    @Test
    @DisplayName("an event that comes by an old link passes a removed handler by")
    @Contract("P6")
    void nothingAfterRemoval() {
        EmbeddedChannel channel = embedded();
        ChannelPipeline pipeline = channel.pipeline().addLast("a", tagIn("a")).addLast("b", new EventRecorder(events));
        ChannelHandlerContext stale = pipeline.context("a");

        pipeline.remove("a");
        pipeline.remove("b");
        stale.fireChannelRead("late");

        assertThat(events).containsExactly("added", "removed");
        assertThat(messagesOf(channel)).containsExactly("late");
    }

    @Test
    @DisplayName("a handler that was never told it was added is not told it was removed")
    @Contract({"P5", "D9"})
    @FailsOnNetty("added")
    void removedBeforeRegistration() throws Exception {
        EmbeddedChannel channel = unregistered();
        channel.pipeline().addLast("early", new EventRecorder(events)).remove("early");

        channel.register();

        assertThat(events).isEmpty();
    }

    @Test
    @DisplayName("replace keeps the position, and tells the new handler before the old one")
    @Contract("P7")
    void replacesInPlace() {
        EmbeddedChannel channel = embedded();
        addPair(channel.pipeline(), "a").addLast("old", onRemoved(ctx -> events.add("old removed")));
        addPair(channel.pipeline(), "c");

        channel.pipeline().replace("old", "new", onAdded(ctx -> events.add("new added")));
        assertThat(events).containsExactly("new added", "old removed");
        assertThat(namesOf(channel)).containsExactly("a in", "a out", "new", "c in", "c out");

        channel.pipeline().replace("new", "new", tagOut("b"));
        channel.writeOutbound(">");
        assertThat(channel.outboundMessages()).as("the way back").containsExactly(">cba");
    }

    @Test
    @DisplayName("what a replaced handler still passes on, either way, reaches its successor")
    @Contract("P7")
    void successorGetsTheTraffic() {
        ChannelHandler old = tagIn("old");
        EmbeddedChannel channel = embedded(old);
        ChannelHandlerContext ctx = channel.pipeline().context(old);

        channel.pipeline().replace(old, "in", tagIn("new"));
        ctx.fireChannelRead(">");
        assertThat(messagesOf(channel)).containsExactly(">new");

        ChannelHandlerContext next = channel.pipeline().context("in");
        channel.pipeline().replace("in", "out", tagOut("new"));
        next.writeAndFlush(">");
        assertThat(channel.outboundMessages()).containsExactly(">new");
    }

    @Test
    @DisplayName("a handler whose handlerAdded throws is removed, and exceptionCaught fires")
    @Contract("P5")
    void failedAddIsUndone() {
        EmbeddedChannel channel = embedded();
        Exception boom = new Exception("boom");

        channel.pipeline().addLast("bad", onAdded(ctx -> {
            throw boom;
        }));

        assertThat(namesOf(channel)).isEmpty();
        assertThatThrownBy(channel::checkException)
                .isInstanceOf(ChannelPipelineException.class)
                .hasCause(boom);
    }

    @Test
    @DisplayName("what handlerRemoved throws is fired from the head, and the handler is gone all the same")
    @Contract("P6")
    void failedRemovalIsReported() {
        Error boom = new LinkageError("boom");
        List<Throwable> caught = new ArrayList<>();
        ChannelHandler bad = onRemoved(ctx -> {
            throw boom;
        });
        ChannelPipeline pipeline =
                embedded(onException((ctx, cause) -> caught.add(cause)), bad).pipeline();
        ChannelHandlerContext ctx = pipeline.context(bad);

        pipeline.remove(bad);

        assertThat(caught).as("what the first handler caught").hasSize(1);
        assertThat(caught.get(0)).isInstanceOf(ChannelPipelineException.class).hasCause(boom);
        assertThat(ctx.isRemoved()).as("ctx.isRemoved()").isTrue();
    }

    @Test
    @DisplayName("another thread may add and remove a handler in the middle of an event")
    @Contract({"P5", "P6"})
    void changesFromAnotherThread() {
        CountDownLatch changed = new CountDownLatch(1);
        LiveChannel live = new LiveChannel().register(onRead((ctx, message) -> {
            events.add("paused");
            Await.latch("the test to change the pipeline", changed);
            ctx.fireChannelRead(message);
        }));
        live.pipeline.addLast("old", onRemoved(ctx -> events.add("old removed")));
        live.pipeline.fireChannelRead("x");
        events.await("paused");

        live.pipeline.addLast(new EventRecorder(events)).remove("old");
        changed.countDown();

        events.await("old removed");
        assertThat(events).as("handlerAdded comes before any event").startsWith("paused", "added");
        events.assertAllRanOn(live.loopThread());
    }

    @Test
    @DisplayName("replace returns the old handler, and refuses the name of another one")
    @Contract("P3")
    void replaceChecksNames() {
        ChannelHandler old = tagIn("b");
        ChannelPipeline pipeline =
                embedded().pipeline().addLast("a", tagIn("a")).addLast("b", old);

        assertThatThrownBy(() -> pipeline.replace("b", "a", tagIn("c"))).isInstanceOf(IllegalArgumentException.class);
        assertThat(pipeline.replace("b", "c", tagIn("c")))
                .as("what replace returned")
                .isSameAs(old);
    }

    @Test
    @DisplayName("a replacement runs on the executor of the handler that it replaces")
    @Contract("P7")
    void replacementKeepsExecutor() {
        TrackedThreads threads = new TrackedThreads("worker");
        LiveChannel live = new LiveChannel().register();
        live.pipeline.addLast(Ch04Fixtures.newExecutors(1, threads), "old", tagIn("a"));

        live.pipeline.replace("old", "new", onAdded(ctx -> events.add("added")));

        events.assertRanOn("added", threads.only());
    }

    @Test
    @DisplayName("a replaced handler gets handlerRemoved on its own executor, not on the caller's thread")
    @Contract("P7")
    void replacedHandlerIsToldOnItsExecutor() {
        TrackedThreads threads = new TrackedThreads("worker");
        LiveChannel live = new LiveChannel().register();
        live.pipeline.addLast(Ch04Fixtures.newExecutors(1, threads), "old", new EventRecorder(events));
        events.await("added");

        live.pipeline.replace("old", "new", tagIn("b"));

        events.assertRanOn("removed", threads.only());
    }

    @Test
    @DisplayName("removing and replacing call the handlers without the pipeline's lock")
    @Contract("P6")
    void callsHandlersWithoutTheLock() {
        Handlers.Change noteLock = ctx -> events.add(Thread.holdsLock(ctx.pipeline()) ? "locked" : "free");
        ChannelPipeline pipeline =
                embedded().pipeline().addLast("a", onRemoved(noteLock)).addLast("b", onRemoved(noteLock));

        pipeline.remove("a");
        pipeline.replace("b", "c", onAdded(noteLock));

        assertThat(events)
                .as("the lock during each call; a slow handler must not stop other threads")
                .containsExactly("free", "free", "free");
    }

    @Test
    @DisplayName("another thread can walk the links in the middle of a replacement")
    @Contract("P7")
    @NotOnNetty("switch points for races")
    void swapsInASafeOrder() {
        Race.check(race -> {
            ChannelPipeline pipeline = embedded()
                    .pipeline()
                    .addLast("a", new ChannelInboundHandlerAdapter())
                    .addLast("b", new ChannelInboundHandlerAdapter())
                    .addLast("c", new ChannelInboundHandlerAdapter());
            ChannelHandlerContext a = pipeline.context("a");
            ChannelHandlerContext c = pipeline.context("c");
            StringBuilder forward = new StringBuilder();
            StringBuilder backward = new StringBuilder();
            race.thread("changing", () -> pipeline.replace("b", "new", new ChannelInboundHandlerAdapter()));
            race.thread("walking", () -> {
                forward.append(Handlers.walk(a, true));
                backward.append(Handlers.walk(c, false));
            });

            race.run();

            assertThat(forward)
                    .as("the contexts that an event meets in the middle of the change")
                    .contains("> c");
            assertThat(backward)
                    .as("the contexts that a request meets in the middle of the change")
                    .contains("> a");
        });
    }

    @Test
    @DisplayName("a replacement does not lose a handler that another thread adds beside it")
    @Contract("P6")
    @NotOnNetty("switch points for races")
    void replaceRacesWithAdd() {
        Race.check(race -> {
            EmbeddedChannel channel = embedded();
            ChannelPipeline pipeline = channel.pipeline().addLast("old", tagIn("a"));
            race.thread("replacing", () -> pipeline.replace("old", "new", tagIn("b")));
            race.thread("adding", () -> pipeline.addLast("last", tagIn("c")));

            race.run();

            assertThat(namesOf(channel)).as("the handlers afterwards").containsExactly("new", "last");
        });
    }

    @Test
    @DisplayName("an event that overtakes the task with handlerAdded still reaches the new handler, after handlerAdded")
    @Contract("P5")
    @NotOnNetty("handlerAdded on demand")
    void eventOvertakesHandlerAdded() {
        LiveChannel live = new LiveChannel().register();
        CountDownLatch release = live.holdLoop();

        live.pipeline.fireChannelRead("x");
        live.pipeline.addLast(new EventRecorder(events));
        release.countDown();
        live.settle();

        assertThat(events).containsExactly("added", "read x");
    }

    @Test
    @DisplayName("of two threads that remove and replace the same handler, exactly one succeeds")
    @Contract({"P3", "P6"})
    @NotOnNetty("switch points for races")
    void removalRacesWithReplacement() {
        Race.check(race -> {
            ChannelPipeline pipeline = embedded().pipeline().addLast("old", tagIn("a"));
            AtomicInteger refusals = new AtomicInteger();
            race.thread("removing", () -> countRefusal(() -> pipeline.remove("old"), refusals));
            race.thread("replacing", () -> countRefusal(() -> pipeline.replace("old", "new", tagIn("b")), refusals));

            race.run();

            assertThat(refusals.get())
                    .as("the calls that threw NoSuchElementException")
                    .isOne();
        });
    }

    private static void countRefusal(Runnable change, AtomicInteger refusals) {
        try {
            change.run();
        } catch (NoSuchElementException refused) {
            refusals.incrementAndGet();
        }
    }
}
