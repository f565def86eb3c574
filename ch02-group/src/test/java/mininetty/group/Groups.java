package mininetty.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;

/** Ways to look at a group and its turns. */
final class Groups {
    private Groups() {}

    static List<EventExecutor> childrenOf(EventExecutorGroup group) {
        List<EventExecutor> children = new ArrayList<>();
        group.forEach(children::add);
        return children;
    }

    /** Takes some turns, and returns the index of the child that each one fell to. */
    static List<Integer> turnsOf(Supplier<EventExecutor> next, List<EventExecutor> children, int turns) {
        return Stream.generate(next).limit(turns).map(children::indexOf).toList();
    }

    /** Has two threads take a turn at once in a new group of this size, and then takes a third. */
    @NotOnNetty("switch points for races")
    static void assertNoTurnIsShared(Race race, int size) {
        // A child has no thread before its first task, so this group needs no shutdown.
        EventExecutorGroup group = new DefaultEventExecutorGroup(size);
        List<EventExecutor> children = childrenOf(group);
        List<Integer> chosen = new CopyOnWriteArrayList<>();
        race.thread("first caller", () -> chosen.add(children.indexOf(group.next())));
        race.thread("second caller", () -> chosen.add(children.indexOf(group.next())));

        race.run();

        chosen.add(children.indexOf(group.next()));
        assertThat(chosen)
                .withFailMessage("Three calls of next() chose the children %s, expected 0 and 1, and then 2.", chosen)
                .isIn(List.of(0, 1, 2), List.of(1, 0, 2));
    }

    /** Keeps the child inside a task until the test counts the latch down. */
    static CountDownLatch holdBusy(EventExecutor child) {
        CountDownLatch release = new CountDownLatch(1);
        child.execute(() -> Await.latch("the test to release the child", release));
        return release;
    }
}
