package mininetty.channel.nio;

import static mininetty.todo.Todo.todo;

import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import mininetty.channel.ChannelPromise;
import mininetty.channel.ConnectTimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A channel's one attempt to connect. The peer's answer, a timer, a cancel and a close all race to complete the same
 * promise, and the first decides. Loop thread only, but any thread may cancel the promise, and its listeners may
 * run on another loop.
 *
 * <p>If the promise succeeds, {@code channelActive} follows it, and the channel no longer waits for OP_CONNECT. If it
 * fails or is cancelled, the channel closes without ever firing that event. No timer outlives the promise.
 */
final class ConnectAttempt {
    // TODO 3.17: Choose how to follow one connect to its end.

    /** The socket is the channel's own: registered, non-blocking and not connected. */
    ConnectAttempt(NioSocketChannel channel, SocketChannel socket, ChannelPromise promise) {
        throw todo("3.17");
    }

    /**
     * Starts to connect, from {@code local} if that is not null. Any exception from the socket fails the promise, also
     * an unchecked one. If there is no answer within the channel's connect timeout, the promise fails with
     * {@link ConnectTimeoutException}. A timeout of 0 means no limit.
     */
    void start(SocketAddress remote, @Nullable SocketAddress local) {
        throw todo("3.17");
    }

    /** The selector has reported OP_CONNECT. The connect may have succeeded, have failed, or still be under way. */
    void finish() {
        throw todo("3.17");
    }

    /** The channel has closed. A promise that is not done yet fails with {@link ClosedChannelException}. */
    void abandon() {
        throw todo("3.17");
    }
}
