package mininetty.group;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mininetty.kit.Await;
import mininetty.kit.TrackedThreads;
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

    /** Has four threads take turns at once, 5000 rounds each, and returns how many fell to each child. */
    static List<Integer> countTurnsOfFourThreads(EventExecutorGroup group) {
        List<EventExecutor> children = childrenOf(group);
        AtomicIntegerArray counts = new AtomicIntegerArray(children.size());
        CountDownLatch ready = new CountDownLatch(4);
        TrackedThreads callers = new TrackedThreads("caller");
        Runnable caller = () -> {
            ready.countDown();
            Await.latch("the other callers", ready);
            for (int i = 0; i < 5000 * children.size(); i++) {
                counts.incrementAndGet(children.indexOf(group.next()));
            }
        };
        IntStream.range(0, 4).forEach(i -> callers.newThread(caller).start());
        callers.awaitEnded();
        return IntStream.range(0, children.size()).mapToObj(counts::get).toList();
    }

    /** Keeps the child inside a task until the test counts the latch down. */
    static CountDownLatch holdBusy(EventExecutor child) {
        CountDownLatch release = new CountDownLatch(1);
        child.execute(() -> Await.latch("the test to release the child", release));
        return release;
    }
}
