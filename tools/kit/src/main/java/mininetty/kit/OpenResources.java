package mininetty.kit;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.Selector;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The selectors and sockets that one test has opened, each with a description for when it is left open. */
final class OpenResources {
    private static final long CLOSE_MILLIS = 200;

    private final Map<Closeable, String> opened = new ConcurrentHashMap<>();

    void add(Closeable resource, String description) {
        opened.putIfAbsent(resource, description);
    }

    /** An accepted socket does not pass through the provider, but its selector knows it. */
    void addRegisteredChannels() {
        for (Closeable resource : opened.keySet()) {
            if (resource instanceof Selector selector) {
                try {
                    selector.keys().forEach(key -> add(key.channel(), "an accepted socket"));
                } catch (ClosedSelectorException alreadyClosed) {
                    // It has no keys any more.
                }
            }
        }
    }

    void requireAllClosed() {
        opened.forEach((resource, description) -> {
            if (isOpen(resource)) {
                throw new AssertionError("Left open: " + description);
            }
        });
    }

    /** Closes from another thread, because a loop that is stuck inside a select holds its selector's lock. */
    void closeAll() throws InterruptedException {
        if (opened.keySet().stream().anyMatch(OpenResources::isOpen)) {
            Thread closer = new Thread(this::closeEach, "closer");
            closer.setDaemon(true);
            closer.start();
            closer.join(CLOSE_MILLIS);
        }
    }

    private static boolean isOpen(Closeable resource) {
        return resource instanceof Selector selector ? selector.isOpen() : ((Channel) resource).isOpen();
    }

    private void closeEach() {
        for (Closeable resource : opened.keySet()) {
            try {
                resource.close();
            } catch (IOException ignored) {
                // The test has its verdict already.
            }
        }
    }
}
