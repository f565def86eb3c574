package mininetty.sample;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mininetty.kit.Peer;

/** Stands in for a learner's code. It is outside the kit's package, whose frames the kit ignores. */
@SuppressWarnings("DoNotCallSuggester") // Throwing is what the tests call these for.
public final class Mistakes {
    private static final System.Logger LOG = System.getLogger("mininetty.sample");
    private static final Queue<Object> HOARD = new ConcurrentLinkedQueue<>();

    private Mistakes() {}

    public static Thread onLoop(Runnable task) {
        Thread thread = new Thread(task, "loop");
        thread.start();
        return thread;
    }

    public static void blank() {
        throw todo("1.2");
    }

    public static void harmlessBlank(String step) {
        todoLater(step);
    }

    public static void swallowing(Runnable task) {
        try {
            task.run();
        } catch (Throwable swallowed) {
            LOG.log(DEBUG, "A task threw");
        }
    }

    public static void logging(Runnable task) {
        try {
            task.run();
        } catch (Throwable t) {
            LOG.log(WARNING, "A task threw", t);
        }
    }

    public static void raise(RuntimeException e) {
        throw e;
    }

    public static void waitForever() {
        new Semaphore(0).acquireUninterruptibly();
    }

    public static void repeat(Runnable task, BooleanSupplier until) {
        while (!until.getAsBoolean()) {
            task.run();
        }
    }

    public static void nap() {
        LockSupport.parkNanos(MILLISECONDS.toNanos(1));
    }

    public static void hoard(Supplier<Object> item) {
        repeat(() -> HOARD.add(item.get()), () -> false);
    }

    public static Selector openSelector() throws IOException {
        return Selector.open();
    }

    public static ServerSocketChannel listen() throws IOException {
        return ServerSocketChannel.open().bind(Peer.anyPort());
    }

    public static void acceptAndForget(Selector selector, Consumer<SocketAddress> client) throws IOException {
        try (ServerSocketChannel server = listen()) {
            client.accept(server.getLocalAddress());
            SocketChannel accepted = server.accept();
            accepted.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        }
    }

    public static void select(Selector selector, long millis) {
        try {
            selector.select(millis);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
