package mininetty.loop;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import mininetty.kit.Await;
import mininetty.kit.TrackedThreads;

/** Ways to work with a loop that need nothing of it but {@code execute}. */
final class Loops {
    /** More than three batches. */
    private static final int SETTLING_TASKS = 200;

    private Loops() {}

    /** Runs the work as a task, and returns its result. */
    static <T> T onLoop(EventExecutor loop, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        loop.execute(task);
        return Await.result("a task to run on the loop", task);
    }

    /** Lets the loop make several full passes, so that whatever was queued or due has run. */
    static void settle(EventExecutor loop) {
        CountDownLatch left = new CountDownLatch(SETTLING_TASKS);
        loop.execute(new Runnable() {
            @Override
            public void run() {
                if (left.getCount() > 1) {
                    loop.execute(this);
                }
                left.countDown();
            }
        });
        Await.latch("the loop to work through tasks that it has queued for itself", left);
    }

    /** Keeps the loop inside a task until the test counts the latch down. */
    static CountDownLatch hold(EventExecutor loop) {
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        loop.execute(() -> {
            entered.countDown();
            Await.latch("the test to release the loop", release);
        });
        Await.latch("the loop to start a task", entered);
        return release;
    }

    /**
     * Has another thread do the work at this very point, or as much of it as it can without blocking. The caller spins
     * meanwhile: parking would use up a wake-up, and would look like the very wait that is being tested.
     */
    static void cutIn(Runnable work) {
        Thread other = new Thread(work, "other");
        other.start();
        while (other.getState() == Thread.State.RUNNABLE) {
            Thread.onSpinWait();
        }
    }

    /** Starts the work on a thread of its own, and returns once that thread has ended or has to wait. */
    static <T> FutureTask<T> startUntilDoneOrBlocked(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new TrackedThreads("other").newThread(task);
        thread.start();
        Await.until("another thread to finish, or to block", () -> thread.getState() != Thread.State.RUNNABLE);
        return task;
    }
}
