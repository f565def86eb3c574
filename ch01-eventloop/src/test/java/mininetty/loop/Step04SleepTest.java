package mininetty.loop;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.loop.Ch01Fixtures.newLoop;
import static mininetty.loop.Loops.onLoop;
import static mininetty.loop.Loops.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Cpu;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.4", title = "Sleep and wake")
class Step04SleepTest {
    private final TrackedThreads threads = new TrackedThreads("loop");
    private final Events events = new Events();

    @Test
    @DisplayName("the loop may sleep without limit when idle, not at all with a task, and 10 ms when shutting down")
    @Contract("L4")
    @NotOnNetty("nanosToSleep")
    void knowsHowLongToSleep() {
        PuppetLoop loop = PuppetLoop.started();
        assertThat(loop.ask(loop::nanosToSleep))
                .as("nanosToSleep() with nothing to do")
                .isEqualTo(Long.MAX_VALUE);

        loop.execute(() -> {});
        assertThat(loop.ask(loop::nanosToSleep))
                .as("nanosToSleep() with a task waiting")
                .isZero();

        loop.shutdown();
        assertThat(loop.ask(loop::nanosToSleep))
                .as("nanosToSleep() while shutting down, with a task waiting")
                .isZero();

        loop.tell(loop::runTaskBatch);
        assertThat(loop.ask(loop::nanosToSleep))
                .as("nanosToSleep() while shutting down, with no task")
                .isEqualTo(MILLISECONDS.toNanos(10));
    }

    @Test
    @DisplayName("an idle loop uses no CPU, and a new task wakes it")
    @Contract("L4")
    void sleepsUntilATaskComes() {
        EventExecutor loop = newLoop(threads);
        Cpu.assertIdle(onLoop(loop, Thread::currentThread));

        loop.execute(() -> events.add("woken"));

        Await.until("a task given to the sleeping loop to run", () -> events.contains("woken"));
    }

    @Test
    @DisplayName("the loop does not sleep while tasks are waiting")
    @Contract("L4")
    void staysAwakeWithWorkWaiting() {
        EventExecutor loop = newLoop(threads);

        // Several batches' worth, all queued from the loop thread: nobody calls wakeUp() for these.
        settle(loop);

        assertThat(onLoop(loop, () -> "still running")).isEqualTo("still running");
    }

    @Test
    @DisplayName("a sleep ends by itself after nanosToSleep(), however short that is")
    @Contract("L4")
    @NotOnNetty("nanosToSleep")
    void sleepsNoLongerThanAllowed() {
        CountDownLatch sleeps = new CountDownLatch(5);
        EventExecutor loop = Ch01Fixtures.stopAfterTest(new DefaultEventExecutor(threads) {
            @Override
            protected long nanosToSleep() {
                sleeps.countDown();
                return MICROSECONDS.toNanos(100);
            }
        });

        loop.execute(() -> {});

        Await.latch("the loop to wake by itself from sleeps of 0.1 ms", sleeps);
    }

    @Test
    @DisplayName("a wake-up that comes just before the sleep is not lost")
    @Contract("L4")
    @NotOnNetty("hasTasks as a seam")
    void remembersAnEarlyWakeUp() {
        AtomicBoolean armed = new AtomicBoolean();
        Runnable task = () -> events.add("ran");
        EventExecutor loop = Ch01Fixtures.stopAfterTest(new DefaultEventExecutor(threads) {
            @Override
            protected boolean hasTasks() {
                boolean answer = super.hasTasks();
                if (!answer && armed.getAndSet(false)) {
                    // The loop has seen an empty queue and is about to sleep: the worst moment for a task.
                    Loops.cutIn(() -> execute(task));
                }
                return answer;
            }
        });

        AtomicBoolean handedOver = new AtomicBoolean();

        loop.execute(() -> {
            // The wake-up for this first task must be over and used up, or it could stand in for the lost one.
            Await.until("execute() to return", handedOver::get);
            LockSupport.parkNanos(1);
            armed.set(true);
        });
        handedOver.set(true);

        Await.until("a task that came between the check of the queue and the sleep", () -> events.contains("ran"));
    }

    @Test
    @DisplayName("a task that leaves the interrupt flag set does not make the loop spin")
    @Contract("L4")
    void ignoresAFlagLeftSet() {
        EventExecutor loop = newLoop(threads);

        loop.execute(() -> {
            Thread.currentThread().interrupt();
            events.add("interrupted");
        });

        Thread thread = events.threadOf("interrupted");
        Cpu.assertIdle(thread);
        Await.until("the loop to clear the flag, without which it cannot sleep", () -> !thread.isInterrupted());
    }

    @Test
    @DisplayName("an interrupt during the sleep does not stop the loop")
    @Contract("L4")
    void survivesAnInterrupt() {
        EventExecutor loop = newLoop(threads);
        Thread thread = onLoop(loop, Thread::currentThread);
        Cpu.assertIdle(thread);

        thread.interrupt();

        Cpu.assertIdle(thread);
        assertThat(loop.isShuttingDown())
                .as("whether the interrupt has ended the loop")
                .isFalse();
        assertThat(onLoop(loop, Thread::currentThread)).isSameAs(thread);
    }
}
