package mininetty.loop;

import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.onLoop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mininetty.kit.Contract;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class PromiseEdgesTest {
    private final EventExecutor loop = newLoop();
    private final Promise<String> promise = loop.newPromise();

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
}
