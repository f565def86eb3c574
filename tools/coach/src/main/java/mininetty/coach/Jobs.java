package mininetty.coach;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs several test runs at once. Closing it interrupts those that are left. */
public final class Jobs implements AutoCloseable {
    private final ExecutorService threads;

    public Jobs(int atOnce) {
        if (atOnce < 1) {
            throw new CoachException("--jobs must be 1 or more.");
        }
        threads = Executors.newFixedThreadPool(atOnce);
    }

    /** Returns a number of jobs that suits this machine. Each has a JVM, so memory sets a limit on a large one. */
    public static int perCore(int jobs) {
        return Math.min(12, jobs * Runtime.getRuntime().availableProcessors());
    }

    public <T> Future<T> start(Callable<T> job) {
        return threads.submit(job);
    }

    public static <T> T resultOf(Future<T> job) throws InterruptedException {
        try {
            return job.get();
        } catch (ExecutionException e) {
            throw new CoachException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
