package mininetty.loop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.netty.channel.DefaultSelectStrategyFactory;
import io.netty.channel.EventLoop;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultEventExecutorChooserFactory;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import io.netty.util.internal.shaded.org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import java.nio.channels.spi.SelectorProvider;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.FailsOnNetty;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** Chapter 1 forces this race through a seam of our own. Netty's seam is the factory of its task queue. */
@Supervised
class LostTaskTest {
    private final Events events = new Events();
    private final Runnable task = new FutureTask<>(() -> events.add("ran"));
    private final EventLoop loop = new NioEventLoopGroup(
                    1,
                    new ThreadPerTaskExecutor(new TrackedThreads("loop")),
                    DefaultEventExecutorChooserFactory.INSTANCE,
                    SelectorProvider.provider(),
                    DefaultSelectStrategyFactory.INSTANCE,
                    RejectedExecutionHandlers.reject(),
                    capacity -> queueThatLetsTheLoopEndFirst())
            .next();

    /** The kind of queue that NioEventLoop has by default. */
    private Queue<Runnable> queueThatLetsTheLoopEndFirst() {
        return new MpscUnboundedAtomicArrayQueue<>(1024) {
            @Override
            public boolean offer(Runnable offered) {
                if (offered.equals(task)) {
                    Await.done("the loop to end", loop.shutdownGracefully(0, 0, SECONDS));
                }
                return super.offer(offered);
            }
        };
    }

    @Test
    @DisplayName("a task that reaches the queue just after the loop has ended runs or is rejected")
    @Contract("D6")
    @FailsOnNetty("the fate of the task")
    void taskRunsOrIsRejected() {
        if (catchThrowable(() -> loop.execute(task)) != null) {
            events.add("rejected");
        }

        assertThat(events).as("the fate of the task").hasSize(1);
    }
}
