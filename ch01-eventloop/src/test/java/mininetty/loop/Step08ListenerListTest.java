package mininetty.loop;

import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.startUntilDoneOrBlocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.concurrent.FutureTask;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.8", title = "Keep the listeners")
@NotOnNetty("ListenerList")
class Step08ListenerListTest {
    private final ListenerList listeners = new ListenerList();
    private final Future<String> future = newLoop().newSucceededFuture("result");
    private final Events events = new Events();

    @Test
    @DisplayName("callAll() gives each listener the future, once, in the order added")
    @Contract("F2")
    void callsInOrder() {
        assertThat(listeners.isEmpty()).as("isEmpty() of a new list").isTrue();
        listeners.add(done -> events.add("first: " + done.getNow()));
        listeners.add(done -> events.add("second: " + done.getNow()));
        assertThat(listeners.isEmpty()).as("isEmpty() with two listeners").isFalse();

        listeners.callAll(future);
        listeners.callAll(future);

        assertThat(events).as("the calls").containsExactly("first: result", "second: result");
        assertThat(listeners.isEmpty()).as("isEmpty() after callAll()").isTrue();
    }

    @Test
    @DisplayName("the list can be used again after callAll()")
    @Contract("F2")
    void takesLateListeners() {
        listeners.callAll(future);
        listeners.add(recording("first"));
        listeners.callAll(future);
        listeners.add(recording("second"));
        listeners.callAll(future);

        assertThat(events).as("the calls").containsExactly("first", "second");
    }

    @Test
    @DisplayName("remove() takes back the first addition, and ignores a listener that is not there")
    @Contract("F2")
    void removes() {
        FutureListener<String> twice = recording("added twice");
        listeners.remove(twice);
        listeners.add(twice);
        listeners.remove(twice);
        assertThat(listeners.isEmpty())
                .as("isEmpty() after its only listener was removed")
                .isTrue();
        List.of(twice, recording("kept"), twice).forEach(listeners::add);

        listeners.remove(twice);
        listeners.remove(recording("never added"));
        listeners.callAll(future);

        assertThat(events).as("the calls").containsExactly("kept", "added twice");
    }

    @Test
    @DisplayName("whatever a listener throws is logged, and the next one runs")
    @Contract("F2")
    void survivesABadListener() {
        Error boom = Logs.expect(new NoClassDefFoundError("a jar is missing"));
        listeners.add(done -> {
            throw boom;
        });
        listeners.add(recording("next"));

        assertThat(catchThrowable(() -> listeners.callAll(future)))
                .as("what callAll() let escape")
                .isNull();

        assertThat(events).as("the calls").containsExactly("next");
        Logs.awaitLogged(boom);
    }

    @Test
    @DisplayName("callAll() inside a listener leaves the work to the outer call")
    @Contract("F2")
    void isNotReentered() {
        listeners.add(done -> {
            listeners.add(recording("third"));
            listeners.callAll(future);
            events.add("first");
        });
        listeners.add(recording("second"));

        listeners.callAll(future);

        assertThat(events).as("the order in which the listeners finished").containsExactly("first", "second", "third");
    }

    @Test
    @DisplayName("a slow listener does not block another thread that uses the list")
    @Contract("F2")
    void holdsNoLockDuringACall() {
        listeners.add(done -> {
            FutureTask<Boolean> other = startUntilDoneOrBlocked(() -> {
                listeners.add(recording("second"));
                listeners.callAll(future);
                return true;
            });
            Await.result("add() and callAll() on another thread; is a lock held while a listener runs?", other);
            events.add("first");
        });

        listeners.callAll(future);

        assertThat(events).as("the order in which the listeners finished").containsExactly("first", "second");
    }

    @Test
    @DisplayName("a listener that is added just as another thread's callAll() ends is not forgotten")
    @Contract("F2")
    void addRacesWithTheEndOfACall() {
        Race.check(race -> {
            ListenerList listeners = new ListenerList();
            Future<String> future = new DefaultEventExecutor().newPromise();
            Events called = new Events();
            listeners.add(done -> called.add("early"));
            race.thread("completing thread", () -> listeners.callAll(future));
            race.thread("adding thread", () -> {
                listeners.add(done -> called.add("late"));
                listeners.callAll(future);
            });
            race.run();

            assertThat(called).as("the calls, when both threads have returned").containsExactly("early", "late");
        });
    }

    private FutureListener<String> recording(String event) {
        return done -> events.add(event);
    }
}
