package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.nio.ByteBuffer;
import mininetty.channel.Channel;
import mininetty.loop.Promise;

/**
 * Matches replies to calls on one connection. Use it only on the channel's loop. Requests and replies have one form,
 * with big-endian numbers:
 *
 * <pre>
 * | length of the rest: 4 bytes | id: 8 bytes | payload: 0 to MAX_PAYLOAD_BYTES |
 * </pre>
 *
 * <p>A reply has the id of its request, and replies may come in any order. One that matches no call is ignored. A frame
 * that is too long, or too short for an id, closes the connection.
 */
final class RpcConnection {
    // TODO 5.15: Choose how to find the call that a reply belongs to.

    static final int MAX_PAYLOAD_BYTES = 64 * 1024;

    /** Adds all the handlers that the protocol needs, at the end of the channel's pipeline. */
    RpcConnection(Channel channel) {
        throw todo("5.15");
    }

    /**
     * Sends the request at once, with an id that this connection has never used. The promise, which belongs to the
     * channel's loop, succeeds with the payload of the reply.
     *
     * <p>If the connection has ended, or ends before the reply, the promise fails: with a {@code DecoderException} after
     * a bad frame, and otherwise with an {@code IOException}. Other code may complete the promise first. Once it is done,
     * for whatever reason, this object keeps no reference to it.
     */
    void send(ByteBuffer request, Promise<ByteBuffer> reply) {
        throw todo("5.15");
    }
}
