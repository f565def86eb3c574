package mininetty.group;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.group.Ch02Fixtures.newGroup;
import static mininetty.group.Groups.childrenOf;
import static mininetty.group.Groups.holdBusy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.loop.BlockingOperationException;
import mininetty.loop.DefaultEventExecutor;
import mininetty.loop.DefaultPromise;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import mininetty.loop.Future;
import mininetty.loop.Promise;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "2.5", title = "End as one")
class Step05TerminationTest {
    @Test
    @DisplayName("shutting the group down ends every child, and then the group")
    @Contract("G5")
    void endsEveryChild() {
        EventExecutorGroup group = newGroup(3);

        Future<?> terminated = group.shutdownGracefully(0, 1, SECONDS);

        assertThat(terminated).as("what shutdownGracefully() returns").isSameAs(group.terminationFuture());
        Await.result("the group's termination future", terminated);
        assertThat(childrenOf(group).stream().map(EventExecutor::isTerminated))
                .as("isTerminated() of each child")
                .containsOnly(true);
    }

    @Test
    @DisplayName("every child gets the caller's quiet period and timeout")
    @Contract("G5")
    @NotOnNetty("mock children")
    void passesThePeriodsOn() {
        EventExecutorGroup group = newGroup(2, parent -> {
            EventExecutor child = mock(EventExecutor.class);
            Promise<?> terminated = new DefaultEventExecutor().newPromise();
            doReturn(terminated).when(child).terminationFuture();
            doReturn(terminated).when(child).shutdownGracefully(anyLong(), anyLong(), any());
            return child;
        });

        Await.call("shutdownGracefully() to return, without waiting", () -> group.shutdownGracefully(3, 7, MINUTES));

        for (EventExecutor child : childrenOf(group)) {
            verify(child).shutdownGracefully(3, 7, MINUTES);
        }
    }

    @Test
    @DisplayName("a busy child delays neither the call nor the other children")
    @Contract("G5")
    void doesNotBlock() {
        EventExecutorGroup group = newGroup(2);
        List<EventExecutor> children = childrenOf(group);
        holdBusy(children.get(0));

        Await.call("shutdownGracefully() to return, without waiting", () -> group.shutdownGracefully(0, 1, HOURS));

        Await.result("the idle child to end", children.get(1).terminationFuture());
        assertThat(children.get(0).isShuttingDown())
                .as("isShuttingDown() of the busy child")
                .isTrue();
    }

    @Test
    @DisplayName("the group ends after its last child, whichever that is")
    @Contract("G5")
    void waitsForTheLastChild() {
        for (int slow = 0; slow < 3; slow++) {
            EventExecutorGroup group = newGroup(3);
            List<EventExecutor> others = childrenOf(group);
            CountDownLatch release = holdBusy(others.remove(slow));

            Future<?> terminated = group.shutdownGracefully(0, 1, HOURS);
            others.forEach(this::awaitEnd);

            assertThat(terminated.isDone())
                    .as("whether the future is done while child %d runs", slow)
                    .isFalse();
            release.countDown();
            Await.result("the group's termination future, after the last child's", terminated);
        }
    }

    @Test
    @DisplayName("children that are shut down one by one end the group too")
    @Contract("G5")
    void noticesChildrenEndingByThemselves() {
        EventExecutorGroup group = newGroup(2);
        CountDownLatch ended = new CountDownLatch(1);
        group.terminationFuture().addListener(done -> ended.countDown());

        group.forEach(child -> child.shutdownGracefully(0, 1, SECONDS));

        Await.latch("a listener on the group's termination future", ended);
        assertThat(group.terminationFuture().isSuccess()).as("isSuccess()").isTrue();
    }

    @Test
    @DisplayName("children that end at the same moment are all counted")
    @Contract("G5")
    @NotOnNetty("switch points for races")
    void countsChildrenThatEndTogether() {
        Race.check(race -> {
            Promise<Void> first = promiseWithoutExecutor();
            Promise<Void> second = promiseWithoutExecutor();
            EventExecutorGroup group = groupEndingWith(List.of(first, second));
            race.thread("first child", () -> first.setSuccess(null));
            race.thread("second child", () -> second.setSuccess(null));

            race.run();

            assertThat(group.terminationFuture().isSuccess())
                    .withFailMessage("Both children have ended, but the group's termination future has not succeeded.")
                    .isTrue();
        });
    }

    @Test
    @DisplayName("a child's failure fails the group's future, but only after the last child has ended")
    @Contract({"G5", "D5"})
    @NotOnNetty("children that end when the test says so")
    void reportsAChildsFailure() {
        for (int failing = 0; failing < 3; failing++) {
            Error crash = new Error("child " + failing + " crashed");
            List<Promise<Void>> ends =
                    List.of(promiseWithoutExecutor(), promiseWithoutExecutor(), promiseWithoutExecutor());
            Future<?> terminated = groupEndingWith(ends).terminationFuture();

            for (int child = 0; child < 3; child++) {
                assertThat(terminated.isDone())
                        .as("whether the group's future is done while child %d runs (child %d fails)", child, failing)
                        .isFalse();
                if (child == failing) {
                    ends.get(child).setFailure(crash);
                } else {
                    ends.get(child).setSuccess(null);
                }
            }

            assertThat(terminated.cause())
                    .as("cause() of the group's termination future, after that of child %d failed", failing)
                    .isSameAs(crash);
        }
    }

    @Test
    @DisplayName("a failure is not lost when another child ends at the same moment")
    @Contract({"G5", "D5"})
    @NotOnNetty("switch points for races")
    void keepsAFailureInARace() {
        Race.check(race -> {
            Error crash = new Error("the child crashed");
            Promise<Void> failing = promiseWithoutExecutor();
            Promise<Void> other = promiseWithoutExecutor();
            EventExecutorGroup group = groupEndingWith(List.of(failing, other));
            race.thread("failing child", () -> failing.setFailure(crash));
            race.thread("other child", () -> other.setSuccess(null));

            race.run();

            assertThat(group.terminationFuture().cause())
                    .withFailMessage(
                            "One child has failed, but the group's termination future does not have its cause.")
                    .isSameAs(crash);
        });
    }

    @Test
    @DisplayName("the group is shutting down, shut down or terminated only when all children are")
    @Contract("G5")
    void allChildrenMustAgree() {
        EventExecutorGroup group = newGroup(3);
        List<EventExecutor> children = childrenOf(group);
        assertThat(group.isShuttingDown()).as("isShuttingDown() of a new group").isFalse();

        Await.done("the first child to end", children.get(0).shutdownGracefully(0, 1, SECONDS));
        Await.done("the last child to end", children.get(2).shutdownGracefully(0, 1, SECONDS));
        assertThat(group.isShuttingDown())
                .as("isShuttingDown() while one child runs on")
                .isFalse();

        CountDownLatch release = holdBusy(children.get(1));
        Future<?> last = children.get(1).shutdownGracefully(0, 1, HOURS);
        assertThat(group.isShuttingDown())
                .as("isShuttingDown() once all have been asked")
                .isTrue();
        assertThat(group.isShutdown())
                .as("isShutdown() while one child accepts tasks")
                .isFalse();
        assertThat(group.isTerminated())
                .as("isTerminated() while one child runs")
                .isFalse();

        release.countDown();
        Await.done("the middle child to end", last);
        assertThat(group.isShutdown() && group.isTerminated())
                .as("isShutdown() and isTerminated() at last")
                .isTrue();
    }

    @Test
    @DisplayName("a child cannot wait for the end of its group")
    @Contract("D2")
    @FailsOnNetty("sync() on a child's thread")
    void refusesToAwaitItsOwnEnd() {
        EventExecutorGroup group = newGroup(2);

        Future<?> waiter = childrenOf(group)
                .get(1)
                .submit(() -> group.shutdownGracefully(0, 1, SECONDS).sync());

        assertThat(Await.failure("sync() on a child's thread", waiter)).isInstanceOf(BlockingOperationException.class);
        Await.result("the group's termination future", group.terminationFuture());
    }

    /** Its listeners run on the thread that completes it, as those of a child that has ended do. */
    @NotOnNetty("switch points for races")
    private static Promise<Void> promiseWithoutExecutor() {
        return new DefaultPromise<>() {};
    }

    @NotOnNetty("switch points for races")
    private static EventExecutorGroup groupEndingWith(List<Promise<Void>> ends) {
        Iterator<Promise<Void>> next = ends.iterator();
        return new MultithreadEventExecutorGroup(ends.size(), parent -> childEndingWith(next.next())) {};
    }

    /** A child with no thread, which ends when the test says so. A mock would be too slow for hundreds of runs. */
    @NotOnNetty("switch points for races")
    private static EventExecutor childEndingWith(Future<?> end) {
        InvocationHandler answers = (child, method, arguments) -> switch (method.getName()) {
            case "terminationFuture" -> end;
            case "isShuttingDown", "isShutdown", "isTerminated" -> end.isDone();
            case "hashCode" -> end.hashCode();
            case "equals" -> child == arguments[0];
            default -> throw new AssertionError("The group called " + method.getName() + "() to count its children");
        };
        return (EventExecutor) Proxy.newProxyInstance(
                EventExecutor.class.getClassLoader(), new Class<?>[] {EventExecutor.class}, answers);
    }

    /** Listeners run in order, so once this one has run, the group has heard of the child's end. */
    private void awaitEnd(EventExecutor child) {
        CountDownLatch ended = new CountDownLatch(1);
        child.terminationFuture().addListener(done -> ended.countDown());
        Await.latch("an idle child to end", ended);
    }
}
