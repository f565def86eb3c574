package mininetty.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.group.DefaultEventExecutorGroup;
import mininetty.kit.Await;
import mininetty.kit.Cleanup;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.kit.TrackedThreads;
import mininetty.loop.EventExecutorGroup;

/** The work behind "/slow". It takes until the test lets it finish, and notes where it ran. */
@NotOnNetty("the example servers")
final class SlowWork {
    static final long IDLE_MILLIS = 30_000;

    final Events events = new Events();
    final EventExecutorGroup group;

    private final CountDownLatch mayFinish = new CountDownLatch(1);

    SlowWork() {
        TrackedThreads threads = new TrackedThreads("slow");
        group = new DefaultEventExecutorGroup(1, threads);
        Cleanup.afterTest(() -> {
            finish();
            group.shutdown();
            threads.awaitEnded();
        });
    }

    ServerBootstrap httpServer() {
        return HttpServer.bootstrap(group, this::work, IDLE_MILLIS);
    }

    private void work() {
        events.add("work");
        String thread = Thread.currentThread().getName();
        assertThat(thread)
                .withFailMessage("The slow work blocks \"%s\", which is not a thread of the slowGroup.", thread)
                .startsWith("slow");
        Await.latch("the test to let the slow work finish", mayFinish);
    }

    void awaitStart() {
        Await.until("the slow work to start", () -> !events.isEmpty());
    }

    void finish() {
        mayFinish.countDown();
    }
}
