package mininetty.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class PromiseEdgesTest {
    private final EventExecutor loop = newLoop();
    private final Promise<String> promise = loop.newPromise();

    @Test
    @DisplayName("get() with a timeout throws TimeoutException, and later returns the result")
    @Contract("F4")
    void timedGet() throws Exception {
        assertThatThrownBy(() -> promise.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);

        promise.setSuccess("result");

        assertThat(promise.get(0, SECONDS)).isEqualTo("result");
    }

    @Test
    @DisplayName("each cancelled promise has one cause of its own, which get() throws unwrapped")
    @Contract("F6")
    void cancellationCause() {
        Promise<String> other = loop.newPromise();
        promise.cancel(false);
        other.cancel(false);

        assertThatThrownBy(promise::get).isSameAs(promise.cause()).isNotSameAs(other.cause());
        assertThat(promise.setUncancellable()).isFalse();
    }

    @Test
    @DisplayName("an uninterruptible wait goes on after an interrupt, and keeps the flag")
    @Contract("F4")
    void keepsTheInterrupt() {
        IOException boom = new IOException("boom");
        FutureTask<Boolean> waiter = startUntilDoneOrBlocked(() -> {
            Thread.currentThread().interrupt();
            assertThatThrownBy(promise::syncUninterruptibly).isSameAs(boom);
            return Thread.interrupted();
        });

        promise.setFailure(boom);

        assertThat(Await.result("the waiter", waiter)).as("its interrupt flag").isTrue();
    }

    @Test
    @DisplayName("a null cause or listener is refused, and the promise stays pending")
    @Contract("F1")
    void refusesNulls() {
        assertThatThrownBy(() -> promise.tryFailure(null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> promise.addListener(null)).isInstanceOf(NullPointerException.class);

        assertThat(promise.isDone()).isFalse();
    }

    @Test
    @DisplayName("very many listeners on one promise run in order, without recursion")
    @Contract("F2")
    void manyListeners() {
        List<Integer> numbers = IntStream.range(0, 50_000).boxed().toList();
        List<Integer> called = new ArrayList<>();
        numbers.forEach(number -> promise.addListener(done -> called.add(number)));

        promise.setSuccess("result");

        assertThat(onLoop(loop, () -> called.equals(numbers))).isTrue();
    }

    @Test
    @DisplayName("removeListener() takes back one addition, and ignores a listener that was never added")
    @Contract("F2")
    void removesAListener() {
        List<String> called = new ArrayList<>();
        FutureListener<String> twice = done -> called.add("twice");
        FutureListener<String> once = done -> called.add("once");
        promise.addListener(twice)
                .addListener(once)
                .addListener(done -> called.add("kept"))
                .addListener(twice);

        promise.removeListener(twice).removeListener(once).removeListener(once);
        promise.setSuccess("result");

        assertThat(onLoop(loop, () -> List.copyOf(called))).containsExactly("kept", "twice");
    }

    @Test
    @DisplayName("a timed uninterruptible wait ends at its timeout, and keeps the flag")
    @Contract("F4")
    void timedUninterruptibleWait() {
        Thread.currentThread().interrupt();

        assertThat(promise.awaitUninterruptibly(1, MILLISECONDS)).isFalse();
        assertThat(promise.awaitUninterruptibly(Long.MIN_VALUE)).isFalse();
        assertThat(Thread.interrupted()).as("the interrupt flag").isTrue();

        promise.setSuccess("result");
        assertThat(promise.awaitUninterruptibly(0)).isTrue();
    }
}
