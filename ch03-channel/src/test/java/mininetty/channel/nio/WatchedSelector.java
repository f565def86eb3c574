package mininetty.channel.nio;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;

/** A real selector that notes how it is used. No socket can register with it. */
@NotOnNetty("a loop that is given its selector")
final class WatchedSelector extends Selector {
    static final long NOT_AT_ALL = -1;

    /** For each select, the milliseconds that it was allowed to block. */
    final BlockingQueue<Long> timeouts = new LinkedBlockingQueue<>();

    /** The name of the thread behind each wakeup(). */
    final List<String> wakers = new CopyOnWriteArrayList<>();

    /** Whether a select was given a Consumer, and whether anyone has asked for the selected keys. */
    volatile boolean gotAnAction;

    volatile boolean askedForSelectedKeys;

    volatile IOException failure;
    private final Selector real = Await.call("a selector", Selector::open);
    private final Set<SelectionKey> selected = new HashSet<>();
    private final Queue<StagedKey> staged = new ConcurrentLinkedQueue<>();

    /** Has the next select find the channel ready to read and to write, in two separate events, as macOS does. */
    void reportTwoEvents(AbstractNioChannel channel) {
        StagedKey key = new StagedKey();
        key.attach(channel);
        staged.add(key);
        real.wakeup();
    }

    private final class StagedKey extends SelectionKey {
        int ready;

        @Override
        public SelectableChannel channel() {
            return (SelectableChannel) ((AbstractNioChannel) attachment()).socketForOptions();
        }

        @Override
        public Selector selector() {
            return WatchedSelector.this;
        }

        @Override
        public boolean isValid() {
            return true;
        }

        @Override
        public void cancel() {}

        @Override
        public int interestOps() {
            return OP_READ | OP_WRITE;
        }

        @Override
        public SelectionKey interestOps(int ops) {
            return this;
        }

        @Override
        public int readyOps() {
            return ready;
        }
    }

    /** The selected-key set merges the events of one key. */
    @Override
    public int select(long millis) throws IOException {
        block(millis);
        StagedKey key = staged.poll();
        if (key == null) {
            return 0;
        }
        key.ready = SelectionKey.OP_READ | SelectionKey.OP_WRITE;
        selected.add(key);
        return 1;
    }

    /** An action is called once for each event. */
    @Override
    public int select(Consumer<SelectionKey> action, long millis) throws IOException {
        gotAnAction = true;
        block(millis);
        StagedKey key = staged.poll();
        if (key == null) {
            return 0;
        }
        for (int op : List.of(SelectionKey.OP_READ, SelectionKey.OP_WRITE)) {
            key.ready = op;
            action.accept(key);
        }
        return 1;
    }

    @Override
    public int selectNow(Consumer<SelectionKey> action) throws IOException {
        return select(action, NOT_AT_ALL);
    }

    private void block(long millis) throws IOException {
        timeouts.add(millis);
        if (failure != null) {
            throw failure;
        }
        if (millis == NOT_AT_ALL) {
            real.selectNow();
        } else {
            real.select(millis);
        }
    }

    @Override
    public int selectNow() throws IOException {
        return select(NOT_AT_ALL);
    }

    @Override
    public int select() throws IOException {
        return select(0);
    }

    @Override
    public Selector wakeup() {
        wakers.add(Thread.currentThread().getName());
        return real.wakeup();
    }

    @Override
    public Set<SelectionKey> keys() {
        return real.keys();
    }

    @Override
    public Set<SelectionKey> selectedKeys() {
        askedForSelectedKeys = true;
        return selected;
    }

    @Override
    public SelectorProvider provider() {
        return real.provider();
    }

    @Override
    public boolean isOpen() {
        return real.isOpen();
    }

    @Override
    public void close() throws IOException {
        real.close();
    }
}
