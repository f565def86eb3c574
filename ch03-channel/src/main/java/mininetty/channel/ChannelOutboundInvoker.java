package mininetty.channel;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The requests that travel toward the socket. None blocks; most report back through a promise. */
public interface ChannelOutboundInvoker {
    /** Returns a promise for an operation on this channel. */
    ChannelPromise newPromise();

    ChannelFuture bind(SocketAddress local, ChannelPromise promise);

    /** Connects to {@code remote}, from {@code local} if that is not null. */
    ChannelFuture connect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise);

    /** For TCP, which cannot connect twice, this is {@code close}. */
    ChannelFuture disconnect(ChannelPromise promise);

    /** Closes at once. Writes that the socket has not taken yet fail. */
    ChannelFuture close(ChannelPromise promise);

    /**
     * Takes the channel from its loop and leaves the socket open. From this call until the next registration is done,
     * other threads must leave the channel alone: what they send to the old loop can be overtaken at the new one.
     */
    ChannelFuture deregister(ChannelPromise promise);

    /** Asks for one more message. Needed only when {@link ChannelOption#AUTO_READ} is off. */
    ChannelOutboundInvoker read();

    /**
     * Queues a message until the next {@link #flush()}. The promise succeeds when the socket has taken the last byte.
     *
     * <p>Of a {@link ByteBuffer}, the bytes between position and limit are sent and neither is moved, so one buffer can
     * go to many channels. Do not change those bytes until the promise is done.
     */
    ChannelFuture write(Object message, ChannelPromise promise);

    /** Starts sending all that was written before. */
    ChannelOutboundInvoker flush();

    default ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
        write(message, promise);
        flush();
        return promise;
    }

    default ChannelFuture bind(SocketAddress local) {
        return bind(local, newPromise());
    }

    default ChannelFuture connect(SocketAddress remote) {
        return connect(remote, null, newPromise());
    }

    default ChannelFuture connect(SocketAddress remote, ChannelPromise promise) {
        return connect(remote, null, promise);
    }

    default ChannelFuture connect(SocketAddress remote, SocketAddress local) {
        return connect(remote, local, newPromise());
    }

    default ChannelFuture disconnect() {
        return disconnect(newPromise());
    }

    default ChannelFuture close() {
        return close(newPromise());
    }

    default ChannelFuture deregister() {
        return deregister(newPromise());
    }

    /** The future may refuse to be cancelled. To be able to call a write off, give it a promise of your own. */
    default ChannelFuture write(Object message) {
        return write(message, newPromise());
    }

    default ChannelFuture writeAndFlush(Object message) {
        ChannelFuture written = write(message);
        flush();
        return written;
    }

    default ChannelFuture newSucceededFuture() {
        return newPromise().setSuccess();
    }

    default ChannelFuture newFailedFuture(Throwable cause) {
        return newPromise().setFailure(cause);
    }
}
