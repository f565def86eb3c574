package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.util.function.Supplier;
import mininetty.channel.ChannelFuture;
import mininetty.channel.EventLoop;
import mininetty.loop.Future;

/**
 * Keeps one connection open: when an attempt fails or a connection ends, it waits, and connects again. It stops when it
 * is closed or its loop shuts down. Any thread may make one, but only its loop may use it.
 *
 * <p>The first wait is {@link #FIRST_DELAY_MILLIS}, and each is twice the one before, up to {@link #MAX_DELAY_MILLIS}.
 * The series starts again only after a connection that was established for {@link #STABLE_MILLIS} or longer.
 */
final class Reconnector {
    // TODO 5.17: Choose how to remember the next wait.

    static final long FIRST_DELAY_MILLIS = 100;

    static final long MAX_DELAY_MILLIS = 10_000;

    static final long STABLE_MILLIS = 5_000;

    /** @param connect makes one attempt on this loop, as {@code Bootstrap.connect} does */
    Reconnector(EventLoop loop, Supplier<ChannelFuture> connect) {
        throw todo("5.17");
    }

    /** Makes the first attempt at once, unless this is closed. Call it only once. */
    void start() {
        throw todo("5.17");
    }

    /**
     * Closes the connection, or the attempt that is under way, and no attempt follows. Returns a future that succeeds
     * when no channel is open. It may be called at any time, and more than once.
     */
    Future<Void> close() {
        throw todo("5.17");
    }
}
