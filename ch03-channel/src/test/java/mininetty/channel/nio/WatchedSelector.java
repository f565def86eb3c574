package mininetty.channel.nio;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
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

    volatile IOException failure;
    private final Selector real = Await.call("a selector", Selector::open);

    @Override
    public int select(long millis) throws IOException {
        timeouts.add(millis);
        if (failure != null) {
            throw failure;
        }
        return millis == NOT_AT_ALL ? real.selectNow() : real.select(millis);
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
        return real.selectedKeys();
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
