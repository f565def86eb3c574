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
            if (resource instanceof Selector selector ? selector.isOpen() : ((Channel) resource).isOpen()) {
                throw new AssertionError("Left open: " + description);
            }
        });
    }

    void closeAll() {
        for (Closeable resource : opened.keySet()) {
            try {
                resource.close();
            } catch (IOException ignored) {
                // The test has its verdict already.
            }
        }
    }
}
