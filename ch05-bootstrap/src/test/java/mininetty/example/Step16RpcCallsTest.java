package mininetty.example;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Wiring.holdBusy;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.bootstrap.Wiring.threadOf;
import static mininetty.example.RpcChecks.assertOpen;
import static mininetty.example.RpcChecks.assertReleased;
import static mininetty.example.RpcChecks.causeNow;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Events;
import mininetty.kit.ManualClock;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.loop.DefaultEventExecutor;
import mininetty.loop.Future;
import mininetty.loop.Promise;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.16", title = "Give each call a deadline")
@NotOnNetty("the example client")
class Step16RpcCallsTest {
    private final ManualClock clock = new ManualClock();
    private final EventLoop loop = newGroup("client", 1, clock).next();
    private final RpcCalls calls = new RpcCalls(loop, 2);

    @Test
    @DisplayName("each call fails at its own deadline, and no sooner")
    void timesOut() {
        Future<ByteBuffer> patient = calls.start(3, SECONDS);
        Future<ByteBuffer> hasty = calls.start(500, MILLISECONDS);

        advance(499);
        assertOpen("the call with 500 ms, after 499 ms,", hasty);
        advance(1);
        assertThat(causeNow("the call with 500 ms", hasty)).isInstanceOf(TimeoutException.class);
        advance(2499);
        assertOpen("the call with 3 s, after 2999 ms,", patient);
        advance(1);
        assertThat(causeNow("the call with 3 s", patient)).isInstanceOf(TimeoutException.class);
    }

    @Test
    @DisplayName("a call that is answered in time leaves no timer behind")
    void cancelsItsTimer() {
        WeakReference<?> call = startAndAnswer();
        settle(loop);
        settle(loop);

        assertReleased("a call that was answered long before its deadline", call);
    }

    @Test
    @DisplayName("a call past the limit is refused at once, even while the loop is busy")
    void refusesPastTheLimit() {
        holdBusy(loop);
        assertOpen("the first of two allowed calls", calls.start(1, SECONDS));
        assertOpen("the second of two allowed calls", calls.start(1, SECONDS));

        assertThat(causeNow("the third call", calls.start(1, SECONDS))).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    @DisplayName("of two callers that race for the last place, exactly one gets it")
    void racesForTheLastPlace() {
        Race.check(race -> {
            // This loop only collects tasks, so the two callers are the only threads.
            RpcCalls onePlace = new RpcCalls(new DefaultEventExecutor(task -> new Thread(() -> {})), 1);
            List<Future<ByteBuffer>> started = new CopyOnWriteArrayList<>();
            race.thread("first caller", () -> started.add(onePlace.start(1, SECONDS)));
            race.thread("second caller", () -> started.add(onePlace.start(1, SECONDS)));

            race.run();

            assertThat(started.stream().filter(call -> !call.isDone()).count())
                    .as("the number of open calls, with a limit of 1")
                    .isEqualTo(1);
        });
    }

    @Test
    @DisplayName("a call frees its place however it ends, and a refused one frees none")
    void freesPlaces() {
        assertOpen("a call that stays open", calls.start(60, SECONDS));

        calls.start(1, SECONDS).trySuccess(ByteBuffer.allocate(0));
        takeLastPlace("a reply").cancel(false);
        takeLastPlace("a cancellation");
        advance(1000);
        takeLastPlace("a timeout");
    }

    @Test
    @DisplayName("a call's listener runs on the loop, and finds the call's place free")
    void freesThePlaceFirst() {
        Events events = new Events();
        calls.start(60, SECONDS);
        calls.start(1, SECONDS)
                .addListener(done -> events.add(calls.start(1, SECONDS).isDone() ? "refused" : "accepted"));

        advance(1000);

        assertThat(events).as("a new call from the listener").containsExactly("accepted");
        events.assertAllRanOn(threadOf(loop));
    }

    @Test
    @DisplayName("when the loop shuts down, open calls fail, and so do later ones")
    void failsOnShutdown() {
        Future<ByteBuffer> open = calls.start(60, SECONDS);
        settle(loop);

        Await.done("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));

        assertThat(causeNow("the call whose timer the shutdown has cancelled", open))
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(causeNow("a call after the shutdown", calls.start(1, SECONDS)))
                .isInstanceOf(RejectedExecutionException.class);
    }

    private Future<ByteBuffer> takeLastPlace(String after) {
        settle(loop);
        Future<ByteBuffer> call = calls.start(1, SECONDS);
        assertOpen("the call that takes the place freed by " + after, call);
        causeNow("a call past the limit, after " + after + ",", calls.start(1, SECONDS));
        return call;
    }

    private WeakReference<?> startAndAnswer() {
        Promise<ByteBuffer> call = calls.start(60, SECONDS);
        call.trySuccess(ByteBuffer.allocate(0));
        return new WeakReference<>(call);
    }

    private void advance(long millis) {
        settle(loop);
        clock.advance(millis, MILLISECONDS);
        settle(loop);
    }
}
