package mininetty.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Peer;

/** An HTTP response as a client sees it. Its header names are in lower case. */
@NotOnNetty("the example servers")
record Reply(int status, Map<String, String> headers, String body) {
    /** Returns a request without a body. {@code start} is like "GET /". */
    static String request(String start, String... headers) {
        StringBuilder head = new StringBuilder(start).append(" HTTP/1.1\r\nHost: localhost\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        return head.append("\r\n").toString();
    }

    static String post(String body) {
        return request("POST /echo", "Content-Length: " + body.length()) + body;
    }

    static Reply ask(Peer client, String request) {
        client.send(request);
        return read(client);
    }

    static Reply read(Peer client) {
        Reply head = readHead(client);
        if (!head.headers.containsKey("transfer-encoding")) {
            int length = Integer.parseInt(head.headers.getOrDefault("content-length", "0"));
            return new Reply(head.status, head.headers, new String(client.read(length), ISO_8859_1));
        }
        StringBuilder body = new StringBuilder();
        for (String chunk = readChunk(client); !chunk.isEmpty(); chunk = readChunk(client)) {
            body.append(chunk);
        }
        return new Reply(head.status, head.headers, body.toString());
    }

    /** Returns the data of one chunk. That of the last is empty. */
    static String readChunk(Peer client) {
        byte[] data = client.read(Integer.parseInt(client.readLine(), 16));
        client.expect("\r\n");
        return new String(data, ISO_8859_1);
    }

    /** Returns the next byte, or -1 at the end of the stream. */
    static int firstByte(String waitingFor, Peer client) {
        return Await.call(waitingFor, () -> client.socket().getInputStream().read());
    }

    static Reply readHead(Peer client) {
        int first = firstByte("an HTTP response; was the last one ended, and this one written and flushed?", client);
        assertThat(first)
                .withFailMessage("The server has closed the connection without a response.")
                .isNotNegative();
        String statusLine = (char) first + client.readLine();
        assertThat(statusLine).as("the start of a response").matches("HTTP/1\\.1 \\d{3} .+");
        Map<String, String> headers = new HashMap<>();
        for (String line = client.readLine(); !line.isEmpty(); line = client.readLine()) {
            int colon = line.indexOf(':');
            headers.put(
                    line.substring(0, colon).toLowerCase(Locale.ROOT),
                    line.substring(colon + 1).strip());
        }
        return new Reply(Integer.parseInt(statusLine.substring(9, 12)), headers, "");
    }
}
