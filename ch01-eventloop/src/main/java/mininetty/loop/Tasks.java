package mininetty.loop;

import static mininetty.todo.Todo.todo;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/** Hands tasks to executors that may have shut down. */
public final class Tasks {
    private Tasks() {}

    /**
     * Queues the task. If the executor rejects it, gives the exception to {@code ifRejected} on this thread, and does
     * not throw it.
     */
    public static void executeOrElse(Executor executor, Runnable task, Consumer<Throwable> ifRejected) {
        // TODO 1.9: Turn a rejection into a call.
        throw todo("1.9");
    }
}
