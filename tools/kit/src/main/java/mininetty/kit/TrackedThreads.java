package mininetty.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Makes daemon threads called "name-1", "name-2", ... and remembers them. */
public final class TrackedThreads implements ThreadFactory {
    private final String name;
    private final List<Thread> made = new ArrayList<>();

    public TrackedThreads(String name) {
        this.name = name;
    }

    @Override
    public synchronized Thread newThread(Runnable task) {
        Thread thread = new Thread(task, name + "-" + (made.size() + 1));
        thread.setDaemon(true);
        made.add(thread);
        return thread;
    }

    /** Runs the work on a new thread, such as a second submitter or a caller that is meant to block. */
    public <T extends @Nullable Object> Future<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(() -> {
            try {
                return work.call();
            } catch (AssertionError failed) {
                // The test may be waiting for something else than this future.
                RunningTest.ofCaller().ifPresent(test -> test.failUnlessExpected(failed, "died of"));
                throw failed;
            }
        });
        newThread(task).start();
        return task;
    }

    public synchronized List<Thread> all() {
        return List.copyOf(made);
    }

    public Thread only() {
        List<Thread> threads = all();
        assertThat(threads).as("the threads made by the factory").hasSize(1);
        return threads.get(0);
    }

    public void awaitEnded() {
        all().forEach(Await::ended);
    }
}
