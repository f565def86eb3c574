package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.namesOf;
import static mininetty.pipeline.Ch04Fixtures.newExecutors;
import static mininetty.pipeline.Ch04Fixtures.unregistered;
import static mininetty.pipeline.Handlers.onAdded;
import static mininetty.pipeline.Handlers.onException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.1", title = "Link the handlers")
class Step01LinkTest {
    private final Events events = new Events();

    @ChannelHandler.Sharable
    private final class Shared extends ChannelInboundHandlerAdapter {
        @Override
        public void handlerAdded(ChannelHandlerContext ctx) {
            events.add(ctx.name());
        }
    }

    private ChannelHandler announcing() {
        return onAdded(ctx -> events.add(ctx.name()));
    }

    @Test
    @DisplayName("handlers stand where addLast, addFirst, addBefore and addAfter put them")
    @Contract("P1")
    void keepsTheOrder() {
        EmbeddedChannel channel = embedded();

        channel.pipeline().addLast("c", announcing()).addLast("e", announcing()).addFirst("a", announcing());
        assertThat(namesOf(channel)).containsExactly("a", "c", "e");

        channel.pipeline().addBefore("c", "b", announcing()).addAfter("c", "d", announcing());
        assertThat(namesOf(channel))
                .as("adding in the middle relies on the links in both directions")
                .containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    @DisplayName("a taken name or a missing neighbour is refused, and generated names never clash")
    @Contract("P3")
    void checksNames() {
        EmbeddedChannel channel = embedded(announcing(), announcing());
        ChannelPipeline pipeline = channel.pipeline().addLast("taken", announcing());

        assertThatThrownBy(() -> pipeline.addFirst("taken", announcing())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> pipeline.addBefore("nobody", "x", announcing()))
                .isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> pipeline.addAfter("nobody", "x", announcing()))
                .isInstanceOf(NoSuchElementException.class);
        assertThat(namesOf(channel)).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    @DisplayName("only a @Sharable handler may be added twice, and it gets a context each time")
    @Contract("P4")
    void sharesOnlySharables() {
        ChannelPipeline pipeline = embedded().pipeline();
        ChannelHandler shared = new Shared();
        ChannelHandler single = announcing();

        pipeline.addLast("one", shared).addLast("two", shared).addLast("single", single);

        assertThat(events).containsExactly("one", "two", "single");
        assertThat(pipeline.context("one")).isNotSameAs(pipeline.context("two"));
        assertThatThrownBy(() -> pipeline.addLast(single)).isInstanceOf(ChannelPipelineException.class);
        assertThatThrownBy(() -> embedded().pipeline().addLast(single)).isInstanceOf(ChannelPipelineException.class);
    }

    @Test
    @DisplayName("handlerAdded waits for the registration, and comes at once after it")
    @Contract({"P5", "C5"})
    void waitsForRegistration() throws Exception {
        EmbeddedChannel channel = unregistered();

        channel.pipeline().addLast("first", announcing()).addLast("second", announcing());
        assertThat(events).as("before the channel has a loop").isEmpty();

        channel.register();
        assertThat(events).containsExactly("first", "second");

        channel.pipeline().addLast("late", announcing());
        assertThat(events).containsExactly("first", "second", "late");
    }

    @Test
    @DisplayName("the registration itself tells an early handler, even one that no event ever reaches")
    @Contract("P5")
    void tellsWithoutAnEvent() throws Exception {
        EmbeddedChannel channel = unregistered();
        channel.pipeline().addLast(new ChannelHandlerAdapter() {
            @Override
            public void handlerAdded(ChannelHandlerContext ctx) {
                events.add("added");
            }
        });

        channel.register();

        assertThat(events).as("a handler that is neither inbound nor outbound").containsExactly("added");
    }

    @Test
    @DisplayName("a handler that another adds during the registration is told too")
    @Contract("P5")
    void handlerAddsHandler() throws Exception {
        EmbeddedChannel channel = unregistered();
        channel.pipeline().addLast(onAdded(ctx -> {
            ctx.pipeline().addLast("inner", announcing());
            events.add("addLast returned");
        }));

        channel.register();

        assertThat(events).as("the channel has its loop by then").containsExactly("inner", "addLast returned");
    }

    @Test
    @DisplayName("a handler is told only once, even if it is announced again from inside handlerAdded")
    @Contract("P5")
    @NotOnNetty("invokePendingHandlerAdded")
    void tellsOnce() {
        ChannelPipeline pipeline = embedded().pipeline();

        pipeline.addLast(onAdded(ctx -> {
            events.add("added");
            if (events.size() == 1) {
                pipeline.invokePendingHandlerAdded();
            }
        }));
        pipeline.invokePendingHandlerAdded();

        assertThat(events).containsExactly("added");
    }

    @Test
    @DisplayName("what handlerAdded throws is not thrown at whoever added the handler")
    @Contract("P5")
    void keepsFailureFromCaller() {
        EmbeddedChannel channel = embedded(onException((ctx, cause) -> {}));

        assertThatCode(() -> channel.pipeline().addLast(onAdded(ctx -> {
                    throw new LinkageError("not even an Error");
                })))
                .doesNotThrowAnyException();
    }

    @Test
    @DisplayName("handlerAdded runs on the handler's executor, whoever adds it and whenever")
    @Contract("P5")
    void runsOnTheExecutor() {
        TrackedThreads threads = new TrackedThreads("worker");
        EventExecutorGroup workers = newExecutors(1, threads);
        LiveChannel live = new LiveChannel();

        live.pipeline.addLast("early", announcing()).addLast(workers, "early worker", announcing());
        live.register();
        live.pipeline.addLast("late", announcing()).addLast(workers, "late worker", announcing());

        events.awaitSize(4);
        events.assertRanOn("early", live.loopThread());
        events.assertRanOn("late", live.loopThread());
        events.assertRanOn("early worker", threads.only());
        events.assertRanOn("late worker", threads.only());
    }

    @Test
    @DisplayName("a handler whose executor has shut down is told on the thread that adds it")
    @NotOnNetty("a fallback for an executor that has shut down")
    void addsWithoutExecutor() {
        EventExecutorGroup workers = newExecutors(1, new TrackedThreads("worker"));
        LiveChannel live = new LiveChannel().register();
        LiveChannel.shutDown(workers);

        live.pipeline.addLast(workers, "late", announcing());

        assertThat(events).as("the handlers that have had handlerAdded").containsExactly("late");
    }

    @Test
    @DisplayName("another thread can walk the links between any two assignments")
    @Contract("P6")
    @NotOnNetty("switch points for races")
    void linksInASafeOrder() {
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
            race.thread("changing", () -> pipeline.addAfter("a", "new", new ChannelInboundHandlerAdapter()));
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
    @DisplayName("a handler that another thread adds during the registration is not missed")
    @Contract("P5")
    @NotOnNetty("switch points for races")
    void addRacesWithRegistration() {
        Race.check(race -> {
            ChannelPipeline pipeline = unregistered().pipeline();
            AtomicBoolean told = new AtomicBoolean();
            race.thread("registering", pipeline::invokePendingHandlerAdded);
            race.thread("adding", () -> pipeline.addLast("new", onAdded(ctx -> told.set(true))));

            race.run();

            assertThat(told.get()).as("the handler has had handlerAdded").isTrue();
        });
    }
}
