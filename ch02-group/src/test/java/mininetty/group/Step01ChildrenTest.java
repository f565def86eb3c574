package mininetty.group;

import static mininetty.group.Ch02Fixtures.newChild;
import static mininetty.group.Ch02Fixtures.newGroup;
import static mininetty.group.Groups.childrenOf;
import static mininetty.group.Groups.holdBusy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Logs;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import mininetty.loop.DefaultEventExecutor;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "2.1", title = "Make the children")
class Step01ChildrenTest {
    private final TrackedThreads threads = new TrackedThreads("child");
    private final List<EventExecutor> made = Collections.synchronizedList(new ArrayList<>());
    private final IOException boom = new IOException("too many open files");

    @Test
    @DisplayName("a group has as many children as asked for, in the order they were made")
    @Contract("G2")
    void makesItsChildren() {
        EventExecutorGroup group = newGroup(3, this::makeChild);

        assertThat(made).as("the children made").hasSize(3);
        assertThat(childrenOf(group)).isEqualTo(made);
        assertThat(threads.all())
                .as("the threads of a group that has had no work")
                .isEmpty();
    }

    @Test
    @DisplayName("a child knows its group, and is a group of one itself")
    @Contract("G2")
    void childKnowsItsParent() {
        EventExecutorGroup group = newGroup(1);
        EventExecutor child = childrenOf(group).get(0);

        assertThat(child.parent() == group)
                .as("whether the child's parent() is the group")
                .isTrue();
        assertThat(child.next() == child)
                .as("whether the child's next() is the child")
                .isTrue();
    }

    @Test
    @DisplayName("a size below 1 is refused")
    @Contract("G3")
    void refusesAnEmptyGroup() {
        for (int size : new int[] {0, -1}) {
            assertThatThrownBy(() -> newGroup(size), "a group of size %d must be refused", size)
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    @DisplayName("a child that cannot be made fails the constructor, with the cause")
    @Contract("G4")
    void reportsTheCause() {
        assertThatThrownBy(() -> newGroup(3, failingAfter(0)), "the constructor must throw")
                .isInstanceOf(IllegalStateException.class)
                .cause()
                .isSameAs(boom);
    }

    @Test
    @DisplayName("the children made before the failure have ended when the constructor throws")
    @Contract("G4")
    void leavesNoChildBehind() {
        assertThatThrownBy(() -> newGroup(4, failingAfter(2))).isInstanceOf(IllegalStateException.class);

        assertThat(made.stream().map(EventExecutor::isTerminated))
                .as("isTerminated() of each child; nobody else can reach them now")
                .containsExactly(true, true);
    }

    @Test
    @DisplayName("the failing constructor waits for a child that is still busy")
    @Contract("G4")
    void waitsForABusyChild() {
        AtomicReference<CountDownLatch> release = new AtomicReference<>();
        TrackedThreads builders = new TrackedThreads("builder");
        var built = builders.start(() -> newGroup(2, parent -> {
            EventExecutor child = failingAfter(1).make(parent);
            release.set(holdBusy(child));
            return child;
        }));

        Await.until(
                "the child to be shut down",
                () -> built.isDone() || (!made.isEmpty() && made.get(0).isShuttingDown()));
        Cpu.assertWaitsOrEnded(builders.only());
        assertThat(built.isDone())
                .as("whether the constructor has thrown while its child still runs")
                .isFalse();

        release.get().countDown();
        assertThat(Await.failure("the constructor", built)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    @DisplayName("the clean-up follows an Error too, which is thrown on as it is")
    @Contract("G4")
    void cleansUpAfterAnError() {
        Error error = new NoClassDefFoundError("a jar is missing");
        Ch02Fixtures.ChildMaker maker = parent -> {
            if (!made.isEmpty()) {
                throw error;
            }
            made.add(newChild(parent, threads));
            return made.get(0);
        };

        assertThat(catchThrowable(() -> newGroup(2, maker)))
                .as("what the constructor threw")
                .isSameAs(error);
        assertThat(made.get(0).isTerminated())
                .as("isTerminated() of the first child")
                .isTrue();
    }

    @Test
    @DisplayName("a child that ends with an exception neither stops the clean-up nor hides the cause")
    @Contract("G4")
    @NotOnNetty("a child whose cleanup() throws")
    void cleansUpPastAFailedChild() {
        RuntimeException crash = Logs.expect(new RuntimeException("the first child could not close its selector"));
        Ch02Fixtures.ChildMaker maker = parent -> {
            if (!made.isEmpty()) {
                return failingAfter(2).make(parent);
            }
            EventExecutor child = new DefaultEventExecutor(parent, threads) {
                @Override
                protected void cleanup() {
                    throw crash;
                }
            };
            Cleanup.afterTest(child::shutdownNow);
            made.add(child);
            return child;
        };

        Throwable thrown = catchThrowable(() -> newGroup(3, maker));

        assertThat(thrown)
                .withFailMessage(
                        "The constructor threw the failure of a child's termination future, not that of the factory.")
                .isNotSameAs(crash);
        assertThat(thrown).isInstanceOf(IllegalStateException.class).cause().isSameAs(boom);
        assertThat(made.stream().map(EventExecutor::isTerminated))
                .as("isTerminated() of each child")
                .containsExactly(true, true);
    }

    @Test
    @DisplayName("the clean-up needs no quiet period")
    @Contract({"G4", "D19"})
    @FailsOnNetty("is a child in a quiet period?")
    void cleansUpAtOnce() {
        Exception error = new IllegalStateException("out of descriptors");
        Ch02Fixtures.ChildMaker maker = parent -> {
            if (!made.isEmpty()) {
                throw error;
            }
            // On a clock that stands still, a quiet period never ends.
            made.add(newChild(parent, threads, new ManualClock()));
            return made.get(0);
        };

        Throwable thrown = Await.call(
                "the constructor to throw; is a child in a quiet period?",
                () -> catchThrowable(() -> newGroup(2, maker)));

        assertThat(thrown).isInstanceOf(IllegalStateException.class).cause().isSameAs(error);
        assertThat(made.get(0).isTerminated())
                .as("isTerminated() of the first child")
                .isTrue();
    }

    private EventExecutor makeChild(EventExecutorGroup parent) {
        EventExecutor child = newChild(parent, threads);
        made.add(child);
        return child;
    }

    private Ch02Fixtures.ChildMaker failingAfter(int successes) {
        return parent -> {
            if (made.size() == successes) {
                throw boom;
            }
            return makeChild(parent);
        };
    }
}
