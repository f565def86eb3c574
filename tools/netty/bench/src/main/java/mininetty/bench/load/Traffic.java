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

    /** The size of each message that the server writes, which is one operation. */
    int replySize() {
        return protocol.isPushed() ? Protocol.PUSHED_PIECE : size;
    }

    int operationsPerBatch() {
        return batchBytes() / replySize();
    }
}
