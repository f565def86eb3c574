package mininetty.bench.load;

import mininetty.bench.server.Protocol;

/**
 * What the clients send.
 *
 * @param size the bytes in a message, with its line ending or length field
 * @param depth how many messages a client sends at once, before it waits for all their replies
 */
public record Traffic(Protocol protocol, int connections, int size, int depth) {
    int batchBytes() {
        return size * depth;
    }

    boolean isPushed() {
        return protocol == Protocol.PUSH || protocol == Protocol.PUSH_FLUSHING;
    }

    /** An operation is one message that the server writes. */
    int operationsPerBatch() {
        return isPushed() ? batchBytes() / Protocol.PUSHED_PIECE : depth;
    }
}
