package mininetty.bootstrap;

import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.NotOnNetty;

/**
 * A resolver whose lookups block until the test answers them, with the loopback address. Lookup threads may be older
 * than the test, so they must not call the kit.
 */
@NotOnNetty("a lookup that waits for the test")
final class HeldResolver extends NameResolver {
    /** The thread of each lookup that has begun. */
    final List<Thread> threads = new CopyOnWriteArrayList<>();

    private final CompletableFuture<InetAddress> answer = new CompletableFuture<>();

    HeldResolver() {
        Cleanup.afterTest(this::answer);
    }

    @Override
    InetAddress lookUp(String host) {
        threads.add(Thread.currentThread());
        return answer.join();
    }

    void awaitLookups(int count) {
        Await.until(count + " lookups to be under way at the same time", () -> threads.size() >= count);
    }

    void answer() {
        answer.complete(InetAddress.getLoopbackAddress());
    }
}
