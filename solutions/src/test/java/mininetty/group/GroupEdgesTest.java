package mininetty.group;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.group.Ch02Fixtures.newGroup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Supervised;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class GroupEdgesTest {
    private final EventExecutorGroup group = newGroup(2);

    @Test
    @DisplayName("shutdown() reaches every child, started or not")
    @Contract("G5")
    void abruptShutdown() throws InterruptedException {
        assertThat(Await.result("a task", group.submit(() -> {}, "result"))).isEqualTo("result");
        assertThat(group.awaitTermination(1, MILLISECONDS)).isFalse();

        group.shutdown();

        assertThat(group.isShutdown()).isTrue();
        assertThat(group.awaitTermination(1, HOURS)).isTrue();
    }

    @Test
    @DisplayName("the children cannot be removed through the iterator")
    void childrenAreFixed() {
        var children = group.iterator();
        children.next();

        assertThatThrownBy(children::remove).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    @DisplayName("invokeAll() spreads its tasks over the children")
    @Contract("G2")
    void invokeAllTakesTurns() throws Exception {
        Callable<Thread> where = Thread::currentThread;

        var futures = group.invokeAll(List.of(where, where));

        assertThat(futures.get(0).get()).isNotSameAs(futures.get(1).get());
    }
}
