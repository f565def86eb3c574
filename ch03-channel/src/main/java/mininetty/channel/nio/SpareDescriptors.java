package mininetty.channel.nio;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A few file descriptors that a listener holds back while it accepts, and lets go of when it runs out. Without them the
 * JVM could not even report the failure: loading a class or starting the logger opens files, and never tries twice.
 */
final class SpareDescriptors {
    private static final int COUNT = 8;

    private final List<Closeable> held = new ArrayList<>(COUNT);

    /** Holds all of them, or throws. Costs nothing if they are held already. */
    synchronized void reserve() throws IOException {
        while (held.size() < COUNT) {
            held.add(java.nio.channels.SocketChannel.open());
        }
    }

    synchronized void release() throws IOException {
        while (!held.isEmpty()) {
            held.remove(held.size() - 1).close();
        }
    }
}
