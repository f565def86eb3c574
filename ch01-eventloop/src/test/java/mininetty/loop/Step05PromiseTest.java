package mininetty.loop;

import static mininetty.loop.Ch01Fixtures.newLoop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.5", title = "Complete a promise")
class Step05PromiseTest {
    private final EventExecutor loop = newLoop();
    private final Promise<String> promise = loop.newPromise();
    private final IOException boom = new IOException("boom");

    @Test
    @DisplayName("a promise holds the result that it was completed with")
    @Contract("F1")
    void holdsItsResult() {
        assertThat(promise.getNow()).as("getNow() while pending").isNull();

        assertThat(promise.trySuccess("result")).as("the first trySuccess()").isTrue();

        assertThat(promise.isSuccess()).as("isSuccess()").isTrue();
        assertThat(promise.getNow()).isEqualTo("result");
    }

    @Test
    @DisplayName("null is a result like any other")
    @Contract("F1")
    void acceptsNull() {
        assertThat(promise.trySuccess(null)).as("trySuccess(null)").isTrue();

        assertThat(promise.isSuccess())
                .as("isSuccess(); if it looks pending, its waiters hang")
                .isTrue();
        assertThat((Object) promise.getNow()).as("getNow()").isNull();
    }

    @Test
    @DisplayName("a failed promise has a cause, which cannot be null, and no result")
    @Contract("F1")
    void holdsItsCause() {
        assertThatThrownBy(() -> promise.tryFailure(null), "tryFailure(null) must throw")
                .isInstanceOf(NullPointerException.class);

        assertThat(promise.tryFailure(boom))
                .as("the first tryFailure() with a cause")
                .isTrue();

        assertThat(promise.cause()).as("cause()").isSameAs(boom);
        assertThat((Object) promise.getNow()).as("getNow()").isNull();
    }

    @Test
    @DisplayName("the first outcome stands, and later ones are refused")
    @Contract("F1")
    void completesOnce() {
        Promise<String> failed = loop.<String>newPromise().setFailure(boom);
        assertThat(promise.setSuccess("first")).as("what setSuccess() returns").isSameAs(promise);

        for (Promise<String> done : List.of(promise, failed)) {
            assertThat(done.trySuccess("second")).as("trySuccess() on %s", done).isFalse();
            assertThat(done.tryFailure(new IOException()))
                    .as("tryFailure() on %s", done)
                    .isFalse();
            assertThatThrownBy(() -> done.setSuccess("second"), "setSuccess() on %s must throw", done)
                    .isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> done.setFailure(new IOException()), "setFailure() on %s must throw", done)
                    .isInstanceOf(IllegalStateException.class);
        }
        assertThat(promise.getNow()).isEqualTo("first");
        assertThat(failed.cause()).isSameAs(boom);
    }

    @Test
    @DisplayName("a promise that can no longer be cancelled can still be completed")
    @Contract("F1")
    void completesWhenUncancellable() {
        promise.setUncancellable();
        assertThat((Object) promise.getNow())
                .as("getNow() while pending and uncancellable")
                .isNull();

        assertThat(promise.trySuccess("result"))
                .as("trySuccess() on an uncancellable promise, which is still pending")
                .isTrue();
        assertThat(promise.getNow()).isEqualTo("result");
    }

    @Test
    @DisplayName("of two threads that race to complete a promise, exactly one wins")
    @Contract("F1")
    @NotOnNetty("switch points for races")
    void oneRacerWins() {
        Race.check(race -> {
            Promise<String> contested = new DefaultPromise<>();
            AtomicBoolean succeeded = new AtomicBoolean();
            AtomicBoolean failed = new AtomicBoolean();
            race.thread("trySuccess", () -> succeeded.set(contested.trySuccess("mine")));
            race.thread("tryFailure", () -> failed.set(contested.tryFailure(new IllegalStateException("mine"))));

            race.run();

            assertThat(succeeded.get())
                    .withFailMessage("trySuccess() and tryFailure() both returned %s.", succeeded)
                    .isNotEqualTo(failed.get());
            assertThat(contested.isSuccess())
                    .withFailMessage("The promise holds the outcome of the call that returned false.")
                    .isEqualTo(succeeded.get());
        });
    }
}
