package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mininetty.example.RpcConnection.MAX_PAYLOAD_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;

/** The server's end of an RPC connection, worked by the test. */
@NotOnNetty("the example client")
record RpcPeer(Peer socket) {
    record Request(long id, String text) {}

    Request read() {
        int length = ByteBuffer.wrap(socket.read(Integer.BYTES)).getInt();
        assertThat(length)
                .as("a request's length field, which counts the 8 bytes of the id and the payload")
                .isBetween(Long.BYTES, Long.BYTES + MAX_PAYLOAD_BYTES);
        ByteBuffer frame = ByteBuffer.wrap(socket.read(length));
        return new Request(frame.getLong(), UTF_8.decode(frame).toString());
    }

    /** Reads the next request, checks its payload, and returns its id. */
    long expect(String text) {
        Request request = read();
        assertThat(request.text()).as("the next request that the server gets").isEqualTo(text);
        return request.id();
    }

    void reply(long id, String text) {
        socket.send(frame(id, text));
    }

    static byte[] frame(long id, String text) {
        byte[] payload = text.getBytes(UTF_8);
        int length = Long.BYTES + payload.length;
        return ByteBuffer.allocate(Integer.BYTES + length)
                .putInt(length)
                .putLong(id)
                .put(payload)
                .array();
    }
}
