package mininetty.sample;

import static mininetty.kit.Runs.assertFailed;
import static mininetty.kit.Runs.assertPassed;
import static mininetty.kit.Runs.assertTimedOut;
import static mininetty.sample.Counters.countTwice;

import mininetty.kit.Race;
import mininetty.kit.Runs;
import mininetty.kit.report.TestResult;
import org.junit.jupiter.api.Test;

/** Is outside the kit's package, because a scenario runs on copies of its classes and the kit's are not copied. */
class RaceTest {
    @Test
    void aReadThenWriteFailsAndShowsTheInterleaving() {
        assertFailed(check(race -> countTwice(race, Counters::getThenSet)), """
                The threads ran in this order:
                  first           | second          | at
                  atomic.get(): 0 |                 | Counters.java:39
                                  | atomic.get(): 0 | Counters.java:39
                                  | atomic.set()    | Counters.java:39
                  atomic.set()    |                 | Counters.java:39""");
    }

    @Test
    void fieldsAndArraysRaceToo() {
        assertFailed(check(race -> countTwice(race, Counters::unguarded)), "read count: 0", "write count: 1");
        assertFailed(check(race -> countTwice(race, Counters::inAnArray)), "write an array");
        assertFailed(check(race -> countTwice(race, Counters::readOutsideTheLock)), "synchronized");
    }

    @Test
    void atomicsAndEveryKindOfLockPass() {
        assertPassed(check(race -> countTwice(race, Counters::compareAndSet)));
        assertPassed(check(race -> countTwice(race, Counters::inASynchronizedMethod)));
        assertPassed(check(race -> countTwice(race, Counters::underALock)));
        assertPassed(check(race -> countTwice(race, Counters::underASpinLock)));
    }

    @Test
    void waitersThatAreWokenPass() {
        assertPassed(check(race -> {
            Counters gate = new Counters();
            race.thread("monitor", gate::awaitOnTheMonitor);
            race.thread("latch", gate::awaitTheLatch);
            race.thread("opener", gate::open);
            race.run();
        }));
    }

    @Test
    void aMissedWaiterFailsAndShowsWhereItBlocks() {
        TestResult result = Runs.impatientTest(() -> Race.check(race -> {
            Counters gate = new Counters();
            race.thread("waiter", gate::checkThenWait);
            race.thread("opener", gate::open);
            race.run();
        }));

        assertTimedOut(result, "\"waiter\" is in waitUnchecked(", "read open: false", "wait() blocks");
    }

    @Test
    void aThreadThatThrowsIsTheFailure() {
        assertFailed(
                check(race -> {
                    race.thread("first", () -> Mistakes.raise(new IllegalStateException("boom")));
                    race.run();
                }),
                "Thread \"first\" died of java.lang.IllegalStateException: boom");
    }

    @Test
    void aScenarioThatCapturesOrNeverRunsIsRefused() {
        Counters outside = new Counters();

        assertFailed(check(race -> outside.unguarded()), "capture nothing");
        assertFailed(check(race -> race.thread("first", () -> {})), "call run()");
    }

    private static TestResult check(Race.Scenario scenario) {
        return Runs.test(() -> Race.check(scenario));
    }
}
