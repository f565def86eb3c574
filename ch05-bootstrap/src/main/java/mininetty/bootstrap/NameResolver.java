package mininetty.bootstrap;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import mininetty.loop.EventExecutor;
import mininetty.loop.Future;

/**
 * Turns host names into addresses. The JDK can do that only by blocking, so it happens on other threads. Netty has a
 * DNS client that does not block, but by default it blocks the loop.
 *
 * <p>All resolvers together use at most {@link #MAX_THREADS} threads, and further lookups wait for their turn. The
 * threads never keep the JVM alive.
 */
class NameResolver {
    // TODO 5.14: Choose the threads that may block.

    static final int MAX_THREADS = 16;

    /**
     * Returns at once a future of {@code loop}, for an address that a socket can connect to. Any thread may call this.
     *
     * <p>For an unresolved {@link InetSocketAddress}, the result has the same port and the host that {@link #lookUp}
     * finds. Anything that the lookup throws, even an Error, fails the future. Any other address is its own result, and
     * waits for no thread.
     */
    Future<SocketAddress> resolve(SocketAddress address, EventExecutor loop) {
        // TODO 5.14: Look the name up elsewhere.
        todoLater("5.14");
        return loop.newSucceededFuture(address);
    }

    /** Asks the system for the host's address, and blocks until it answers. Tests override this. */
    InetAddress lookUp(String host) throws UnknownHostException {
        throw todo("5.14");
    }
}
