package mininetty.loop;

import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.10", title = "Limit the nesting")
class Step10NestingTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final Events events = new Events();
    private final EventExecutor loop = newLoop(threads);

    @Test
    @DisplayName("a chain of promises runs 8 deep on the stack, and the rest as tasks")
    @Contract("F3")
    void limitsNesting() {
        for (String round : List.of("first", "second")) {
            events.clear();
            Promise<String> head = chainOf(30);

            int inline = onLoop(loop, () -> {
                head.setSuccess("go");
                return events.size();
            });

            assertThat(inline)
                    .as("the listeners that ran inside setSuccess(), in the %s chain", round)
                    .isEqualTo(8);
            events.awaitSize(30);
            settle(loop);
        }
    }

    @Test
    @DisplayName("a long chain does not overflow the stack when there is no loop to send tasks to")
    @Contract({"F3", "D3"})
    @FailsOnNetty("event executor terminated")
    void longChainOutlivesTheLoop() {
        loop.shutdown();
        threads.awaitEnded();

        chainOf(20_000).setSuccess("go");
        assertThat(events.size()).as("the listeners that ran, of 20000").isEqualTo(20_000);

        events.clear();
        chainOf(3).setSuccess("go");
        assertThat(events.size())
                .as("the listeners that ran, of 3 in a second chain")
                .isEqualTo(3);
    }

    @Test
    @DisplayName("listeners that have run inline cause no task")
    @Contract("F3")
    @NotOnNetty("the loop's inner methods")
    void sendsNoTaskBelowTheLimit() {
        PuppetLoop puppet = PuppetLoop.started();
        Promise<String> promise = puppet.<String>newPromise().addListener(done -> events.add("called"));

        puppet.ask(() -> promise.setSuccess("go"));

        assertThat(events).as("the listeners that ran inline").containsExactly("called");
        assertThat(puppet.ask(puppet::hasTasks))
                .as("whether a task was sent too; does tryNotifyInline() return true?")
                .isFalse();
    }

    @Test
    @DisplayName("each thread has a depth of its own")
    @Contract("F3")
    void countsPerThread() {
        EventExecutor other = newLoop();
        Promise<String> head = chainOf(30);
        Promise<String> onOther = other.newPromise();
        onOther.addListener(done -> events.add("inline: "
                + onLoop(loop, () -> {
                    head.setSuccess("go");
                    return events.size();
                })));

        onLoop(other, () -> onOther.setSuccess("go"));

        assertThat(events)
                .filteredOn(event -> event.startsWith("inline"))
                .as("the listeners that ran inside setSuccess(), while another loop was in a listener too")
                .containsExactly("inline: 8");
    }

    /** Returns the first of some promises, each of whose listeners completes the next. */
    private Promise<String> chainOf(int length) {
        Promise<String> head = loop.newPromise();
        Promise<String> last = head;
        for (int i = 0; i < length; i++) {
            Promise<String> next = loop.newPromise();
            last.addListener(done -> {
                events.add("link");
                next.setSuccess("go");
            });
            last = next;
        }
        return head;
    }
}
