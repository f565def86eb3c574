package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import mininetty.loop.EventExecutor;
import mininetty.loop.Promise;

/** Makes the promises of a client's calls, and limits how long each stays open and how many are. Thread-safe. */
final class RpcCalls {
    // TODO 5.16: Choose how to count the open calls.

    RpcCalls(EventExecutor loop, int maxCalls) {
        throw todo("5.16");
    }

    /**
     * Returns a new promise of the loop, and neither waits nor throws. Unless other code completes it first, it fails
     * with {@link TimeoutException} when the timeout has passed, or with {@link RejectedExecutionException} when the loop
     * shuts down.
     *
     * <p>If {@code maxCalls} promises are open, the new one has failed already, with {@link RejectedExecutionException}.
     * A promise that is done leaves no timer behind, and has stopped counting by the time that its listeners run.
     */
    Promise<ByteBuffer> start(long timeout, TimeUnit unit) {
        throw todo("5.16");
    }
}
