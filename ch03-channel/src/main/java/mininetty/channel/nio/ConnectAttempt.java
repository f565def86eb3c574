package mininetty.channel.nio;

import static mininetty.todo.Todo.todo;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.util.concurrent.TimeUnit;
import mininetty.channel.ChannelPromise;
import mininetty.channel.ConnectTimeoutException;
import mininetty.loop.Future;
import org.jspecify.annotations.Nullable;

/**
 * A channel's one attempt to connect. The peer's answer, a timer, a cancel and a close all race to complete the same
 * promise, and the first decides. Loop thread only.
 */
final class ConnectAttempt {
    private final NioSocketChannel channel;
    private final ChannelPromise promise;

    ConnectAttempt(NioSocketChannel channel, ChannelPromise promise) {
        this.channel = channel;
        this.promise = promise;
    }

    void start(SocketAddress remote, @Nullable SocketAddress local) {
        // This covers refusal, timeout and cancellation alike: a socket cannot try twice.
        promise.addListener(ended -> {
            if (!ended.isSuccess()) {
                channel.runOnLoop(channel::closeAtOnce);
            }
        });
        try {
            if (local != null) {
                channel.doBind(local);
            }
            connect(remote);
        } catch (IOException | RuntimeException e) {
            promise.tryFailure(e);
        }
    }

    /**
     * Calls the channel's {@link NioSocketChannel#beginConnect}, which may succeed at once ({@link #connected}).
     *
     * <p>If not, waits for OP_CONNECT, and for no longer than the {@code config()}'s connect timeout, unless that is 0:
     * a timer fails the {@code promise} with {@link ConnectTimeoutException}. The timer must not outlive the promise.
     * There is no need to close anything: a failed promise does that.
     */
    private void connect(SocketAddress remote) throws IOException {
        // TODO 3.13: Start to connect, and set a time limit.
        throw todo("3.13");
    }

    /**
     * The selector has news. {@link NioSocketChannel#finishConnect} tells which: true for {@link #connected}, false for
     * "not yet", or an exception for the {@code promise}.
     */
    void finish() {
        // TODO 3.13: Learn the outcome.
        throw todo("3.13");
    }

    /**
     * Stops waiting for OP_CONNECT, and lets the {@code promise} succeed. Then, unless that had been cancelled, calls
     * the channel's {@code fireChannelActiveOnce}.
     */
    private void connected() {
        // TODO 3.13: The promise first, then channelActive.
        throw todo("3.13");
    }

    /** The channel has closed, so no answer will come. */
    void abandon() {
        if (!promise.isDone()) {
            promise.tryFailure(new ClosedChannelException());
        }
    }
}
