package mininetty.channel.nio;

import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.4", title = "After the next select")
@NotOnNetty("a selector to watch")
class Step04AfterSelectTest {
    private final Events events = new Events();
    private final WatchedSelector selector = new WatchedSelector();
    private final NioEventLoop loop = Seams.loopOn(new ManualClock(), selector);

    /** Returns a task that notes how many selects there have been since the test cleared the selector's list. */
    private Runnable task(String name) {
        return () -> events.add(name + " after select " + selector.timeouts.size());
    }

    @Test
    @DisplayName("tasks that wait for the next select run after it, in order")
    @Contract("D4")
    void inOrder() {
        onLoop(loop, () -> {
            selector.timeouts.clear();
            loop.runAfterNextSelect(task("first"));
            loop.runAfterNextSelect(task("second"));
        });

        Await.until(
                "the tasks to run (does the loop block in its select, although they are waiting?)",
                () -> events.size() == 2);
        assertThat(events).containsExactly("first after select 1", "second after select 1");
    }

    @Test
    @DisplayName("a task that is added by such a task waits for another select")
    @Contract("D4")
    void addedMeanwhile() {
        onLoop(loop, () -> {
            selector.timeouts.clear();
            loop.runAfterNextSelect(() -> loop.runAfterNextSelect(task("inner")));
        });

        events.awaitSize(1);
        assertThat(events).containsExactly("inner after select 2");
        Cpu.assertIdle(threadOf(loop));
    }

    @Test
    @DisplayName("a task that throws is logged, and the next one runs")
    @Contract("L3")
    void throwing() {
        Error boom = Logs.expect(new Error("boom"));

        onLoop(loop, () -> {
            loop.runAfterNextSelect(() -> {
                throw boom;
            });
            loop.runAfterNextSelect(() -> events.add("next"));
        });

        Logs.awaitLogged(boom);
        assertThat(loop.isShuttingDown())
                .as("whether the task's Error has ended the loop")
                .isFalse();
        events.await("next");
    }

    @Test
    @DisplayName("once the selector is closed, the task runs at once")
    @Contract("D4")
    void selectorClosed() {
        Await.result("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));

        loop.runAfterNextSelect(() -> events.add("ran"));

        assertThat(events).as("what has run, when no select will ever come").containsExactly("ran");
    }

    @Test
    @DisplayName("a channel's invokeLater() waits for its loop's next select")
    @Contract("D4")
    void invokeLater() {
        NioSocketChannel channel = registered(loop, new NioSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            protected void doRegister() {}
        });

        onLoop(loop, () -> {
            selector.timeouts.clear();
            channel.invokeLater(task("later"));
        });

        events.awaitSize(1);
        assertThat(events).containsExactly("later after select 1");
    }

    @Test
    @DisplayName("invokeLater() on a channel without a loop runs the task at once")
    @Contract("D9")
    void noLoop() {
        newClient().invokeLater(() -> events.add("ran"));

        assertThat(events).as("what has run").containsExactly("ran");
    }
}
