package mininetty.kit;

import static mininetty.kit.Runs.assertFailed;
import static mininetty.kit.Runs.assertPassed;
import static mininetty.sample.Mistakes.onLoop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.kit.report.TestResult;
import mininetty.sample.Mistakes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TodoHitTest {
    @Test
    void aSwallowedHitOnAnotherThreadFailsATestThatIgnoresInterrupts() {
        TestResult result = Runs.test(() -> {
            onLoop(() -> Mistakes.swallowing(Mistakes::blank));
            Mistakes.waitForever();
        });

        assertFailed(result, "Step 1.2 is not written yet");
        assertThat(result.todoStep()).isEqualTo("1.2");
        assertThat(result.trace().get(0).method()).isEqualTo("blank");
    }

    @Test
    void aHitFailsATestThatIsBlockedOnASocket() {
        TestResult result = Runs.test(() -> {
            Peer peer = Peer.connect(PeerServer.listen().address());
            onLoop(Mistakes::blank);
            peer.read(1);
        });

        assertFailed(result, "Step 1.2");
    }

    @Test
    void aHitFailsATestThatExpectedAnException() {
        assertFailed(Runs.test(() -> assertThatThrownBy(Mistakes::blank)), "Step 1.2");
    }

    @Test
    void aHarmlessHitCountsOnlyUpToTheTestsOwnStep() {
        assertFailed(Runs.test(() -> Mistakes.harmlessBlank("1.1")), "Step 1.1");
        assertFailed(Runs.test(() -> Mistakes.harmlessBlank("1.2")), "Step 1.2");
        assertPassed(Runs.test(() -> Mistakes.harmlessBlank("1.10")));
    }

    @Test
    void aHitDuringCleanupIsIgnored() {
        assertPassed(Runs.test(() -> Cleanup.afterTest(Mistakes::blank)));
        assertPassed(Runs.of(false, BlankAfterEach.class).get(0));
    }

    @Test
    void aHitInAFieldInitializerFailsTheTestAndStillCleansUp() {
        assertFailed(Runs.of(false, BlankInField.class).get(0), "Step 1.2");
        assertThat(BlankInField.CLEANED).isTrue();
    }

    @Test
    void aLoopLeftBehindByOneTestDoesNotFailTheNext() {
        CountDownLatch nextTestRuns = new CountDownLatch(1);
        List<Thread> left = new ArrayList<>();
        Runs.test(() -> {
            left.add(onLoop(() -> {
                Mistakes.repeat(Thread::yield, () -> nextTestRuns.getCount() == 0);
                Mistakes.repeat(() -> Mistakes.swallowing(Mistakes::blank), () -> false);
            }));
            Mistakes.blank();
        });

        assertPassed(Runs.test(() -> {
            nextTestRuns.countDown();
            Await.until("the old loop to be held", () -> left.get(0).getState() == Thread.State.WAITING);
        }));
    }

    @Step(value = "1.2", title = "Blank")
    static class BlankInField {
        static final AtomicBoolean CLEANED = new AtomicBoolean();

        BlankInField() {
            Cleanup.afterTest(() -> CLEANED.set(true));
            Mistakes.blank();
        }

        @Test
        void neverStarts() {}
    }

    @Step(value = "1.2", title = "Blank")
    static class BlankAfterEach {
        @Test
        void passes() {}

        @AfterEach
        void tearDown() {
            Mistakes.blank();
        }
    }
}
