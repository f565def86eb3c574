package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.TimeUnit;
import mininetty.channel.EventLoop;
import mininetty.loop.Future;

/**
 * A client for remote procedure calls, which any thread may use. It speaks the protocol of {@link RpcConnection}, limits
 * its calls as {@link RpcCalls} does, and stays connected as a {@link Reconnector} does.
 *
 * <p>While there is no connection, or it is not writable, calls wait, and are then sent in the order that they were made.
 * A call that is done before its turn is never sent, and is not kept. No call is sent twice.
 */
public final class RpcClient {
    // TODO 5.18: Choose where calls wait.

    /** The most calls that may be open, whether they wait or have been sent. */
    public static final int MAX_CALLS = 1024;

    /** Starts to connect, and does not wait. All of the client's work is done on {@code loop}. */
    public RpcClient(EventLoop loop, SocketAddress server) {
        throw todo("5.18");
    }

    /**
     * Returns at once a future for the payload of the reply. The timeout includes the time that the call waits to be
     * sent. The request's position does not move, and the caller may change its bytes as soon as this returns.
     *
     * <p>A request over {@link RpcConnection#MAX_PAYLOAD_BYTES} fails with {@link IllegalArgumentException}.
     */
    public Future<ByteBuffer> call(ByteBuffer request, long timeout, TimeUnit unit) {
        throw todo("5.18");
    }

    /**
     * Closes the connection for good. Open and later calls fail with {@link ClosedChannelException}. The returned future
     * succeeds when the connection is closed, or at once if the loop has shut down.
     */
    public Future<Void> close() {
        throw todo("5.18");
    }
}
