package mininetty.channel.nio;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.loop.EventExecutorGroup;
import mininetty.loop.Log;
import mininetty.loop.SingleThreadEventExecutor;
import mininetty.loop.Tasks;
import org.jspecify.annotations.Nullable;

/**
 * A loop that sleeps in a {@link Selector}, so that a socket can wake it as well as a task or a timer can. Everything
 * here but {@code asleep} and {@code ioRatio} belongs to the loop thread.
 *
 * <p>Netty also replaces a selector that keeps waking for no reason, a bug of old JDKs.
 */
public class NioEventLoop extends SingleThreadEventExecutor implements EventLoop {
    /** A slow peer can make its connection hold one whole read, so this is no larger than it must be. */
    private static final int READ_BUFFER_BYTES = 64 * 1024;

    private static final int WRITE_BUFFER_BYTES = 256 * 1024;

    private final Selector selector;

    /** True from just before the loop blocks until it wakes. Waking a selector is a system call: skip it if we can. */
    private final AtomicBoolean asleep = new AtomicBoolean();

    private final Queue<Runnable> afterSelect = new ArrayDeque<>();
    private @Nullable ByteBuffer readBuffer;
    private @Nullable ByteBuffer writeBuffer;
    private volatile int ioRatio = 50;

    /** Set by a task that is queued when shutdown begins, and so runs after all that were queued before. */
    private boolean earlierTasksDone;

    NioEventLoop(EventExecutorGroup parent, ThreadFactory threadFactory, Selector selector) {
        super(parent, threadFactory);
        this.selector = selector;
    }

    /**
     * Each pass is {@link #select}, {@link #runAfterSelectTasks}, {@link #processSelectedKeys} and
     * {@link #runAllTasks}, until {@link #confirmShutdown} agrees. {@code runAllTasks} needs to know how long the two
     * before it took, by {@link #nanoTime()}.
     */
    @Override
    protected void run() {
        // TODO 3.1: Write the loop.
        throw todo("3.1");
    }

    /**
     * Selects once, and blocks for {@link #nanosToSleep()}, which
     * may be not at all. An IOException ends the loop, as an {@link UncheckedIOException}.
     *
     * <p>The loop counts as {@code asleep} while it blocks. A task may arrive at any moment before that, and must not
     * be slept through. A selector counts in whole milliseconds, takes 0 of them to mean for ever, and does not block
     * at all while the thread's interrupt flag is set.
     */
    private void select() {
        // TODO 3.1: Wait for a socket, a task or a timer.
        throw todo("3.1");
    }

    /** Wakes the selector if the loop is {@code asleep}. Of many threads that call this, one is enough. */
    @Override
    protected void wakeUp() {
        // TODO 3.1: Wake the loop, if it needs waking.
        todoLater("3.1");
    }

    /**
     * Hands each of the selector's selected keys to {@link #processSelectedKey}, and takes it out of that set. Should
     * that throw anything, even an Error, the key's channel is closed ({@link AbstractNioChannel#abort}) and the others
     * are served.
     */
    private void processSelectedKeys() {
        // TODO 3.4: Serve each ready channel once.
        todoLater("3.4");
        selector.selectedKeys().clear();
    }

    /**
     * Tells the channel what its key is ready for: {@code connectReady}, then {@code writeReady}, then
     * {@code readReady}, which also stands for accept.
     *
     * <p>Any handler that has run since the select may have closed this channel, and a cancelled key throws when asked.
     */
    private static void processSelectedKey(SelectionKey key, AbstractNioChannel channel) {
        // TODO 3.4: Turn readiness into calls.
        throw todo("3.4");
    }

    /**
     * Calls {@link #runTaskBatch} once, and again for as long as tasks are left and their time is not used up.
     *
     * <p>If I/O is to have {@code ioRatio} percent of a pass and took {@code ioNanos}, tasks get the rest. At 100 they
     * have no limit. Either way, a loop that {@link #isShuttingDown()} must get back to its checks after each batch.
     */
    private void runAllTasks(long ioNanos) {
        // TODO 3.15: Share the time between I/O and tasks.
        todoLater("3.15");
        runTaskBatch();
    }

    /**
     * Lets every registered channel {@link AbstractNioChannel#closeWhenFlushed close once its flushed writes are sent},
     * and returns whether the selector has no key left. Writes may still be in the task queue, so no channel is touched
     * before {@link #haveEarlierTasksRun()}.
     */
    @Override
    protected boolean prepareToShutDown() {
        // TODO 3.11: Close the channels while their events can still be delivered.
        todoLater("3.11");
        return true;
    }

    /** Tells whether the tasks that were queued before the shutdown have run. Later ones cannot delay a yes. */
    private boolean haveEarlierTasksRun() {
        if (earlierTasksDone || !hasQueuedTasks()) {
            return true;
        }
        Tasks.executeOrElse(this, () -> earlierTasksDone = true, shutDown -> {});
        return false;
    }

    /** Returns the registered channels. It is a copy, because closing one may make a listener register another. */
    private List<AbstractNioChannel> channels() {
        return selector.keys().stream()
                .filter(SelectionKey::isValid)
                .map(key -> (AbstractNioChannel) key.attachment())
                .toList();
    }

    /** The time is up, so the channels that are left close at once. Their closing events may register still more. */
    @Override
    protected void cleanup() {
        try (selector) {
            do {
                channels().forEach(AbstractNioChannel::closeAtOnce);
                selector.selectNow();
                runAfterSelectTasks();
            } while (!afterSelect.isEmpty() || !channels().isEmpty());
        } catch (IOException e) {
            Log.warn(NioEventLoop.class, "Could not close the selector", e);
            // Closing it has let go of the sockets as well as a select would have.
            runAfterSelectTasks();
        }
    }

    /** Runs the task after the next select, which is when the JDK really lets go of closed and cancelled keys. */
    void runAfterNextSelect(Runnable task) {
        if (selector.isOpen()) {
            afterSelect.add(task);
        } else {
            task.run();
        }
    }

    /** Runs the tasks that were waiting for the select just made. Those that they add wait for the next. */
    private void runAfterSelectTasks() {
        for (int due = afterSelect.size(); due > 0; due--) {
            runSafely(afterSelect.remove());
        }
    }

    /** Tells whether {@link #runTaskBatch} has more to do. */
    private boolean hasQueuedTasks() {
        return super.hasTasks();
    }

    @Override
    protected boolean hasTasks() {
        return hasQueuedTasks() || !afterSelect.isEmpty();
    }

    /** Returns the buffer that all of this loop's reads pass through. It keeps nothing between them. */
    ByteBuffer readBuffer() {
        if (readBuffer == null) {
            readBuffer = ByteBuffer.allocateDirect(READ_BUFFER_BYTES);
        }
        return readBuffer;
    }

    /** The same for writes. */
    ByteBuffer writeBuffer() {
        if (writeBuffer == null) {
            writeBuffer = ByteBuffer.allocateDirect(WRITE_BUFFER_BYTES);
        }
        return writeBuffer;
    }

    Selector selector() {
        return selector;
    }

    public int getIoRatio() {
        return ioRatio;
    }

    /** Sets the percentage of a busy loop's time that goes to I/O. The default is 50; 100 lifts the limit on tasks. */
    public void setIoRatio(int ioRatio) {
        if (ioRatio < 1 || ioRatio > 100) {
            throw new IllegalArgumentException("ioRatio must be from 1 to 100, not " + ioRatio);
        }
        this.ioRatio = ioRatio;
    }

    @Override
    public EventLoop next() {
        return this;
    }

    @Override
    public @Nullable EventLoopGroup parent() {
        return (EventLoopGroup) super.parent();
    }
}
