package mininetty.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import mininetty.kit.Race;

/** Stands in for a learner's right and wrong ways to count and to wait. */
final class Counters {
    private final AtomicInteger atomic = new AtomicInteger();
    private final int[] array = new int[1];
    private final AtomicBoolean spinLock = new AtomicBoolean();
    private final ReentrantLock lock = new ReentrantLock();
    private final CountDownLatch latch = new CountDownLatch(1);
    private int count;
    private volatile boolean open;

    static void countTwice(Race race, Consumer<Counters> increment) {
        Counters counters = new Counters();
        race.thread("first", () -> increment.accept(counters));
        race.thread("second", () -> increment.accept(counters));
        race.run();
        assertThat(counters.count + counters.atomic.get() + counters.array[0]).isEqualTo(2);
    }

    void unguarded() {
        count++;
    }

    void inAnArray() {
        array[0]++;
    }

    void getThenSet() {
        atomic.set(atomic.get() + 1);
    }

    void compareAndSet() {
        atomic.updateAndGet(seen -> seen + 1 + array[0]);
    }

    synchronized void inASynchronizedMethod() {
        count++;
    }

    void underALock() {
        lock.lock();
        try {
            count++;
        } finally {
            lock.unlock();
        }
    }

    void readOutsideTheLock() {
        int seen = count;
        synchronized (this) {
            count = seen + 1;
        }
    }

    void underASpinLock() {
        while (!spinLock.compareAndSet(false, true)) {
            Thread.onSpinWait();
        }
        count++;
        spinLock.set(false);
    }

    void open() {
        open = true;
        latch.countDown();
        synchronized (this) {
            notifyAll();
        }
    }

    synchronized void awaitOnTheMonitor() throws InterruptedException {
        while (!open) {
            wait();
        }
    }

    void awaitTheLatch() throws InterruptedException {
        latch.await();
    }

    void checkThenWait() throws InterruptedException {
        if (!open) {
            waitUnchecked();
        }
    }

    @SuppressWarnings("WaitNotInLoop")
    private synchronized void waitUnchecked() throws InterruptedException {
        wait();
    }
}
