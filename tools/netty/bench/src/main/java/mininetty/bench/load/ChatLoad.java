package mininetty.bench.load;

import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A room whose members take turns to speak. The next one speaks when everybody has heard the last. */
public final class ChatLoad extends Load {
    private final List<Client> members = new ArrayList<>();
    private int speaker;

    public ChatLoad(SocketAddress server, Traffic traffic) throws IOException {
        super(server, traffic);
    }

    @Override
    void begin() throws IOException {
        while (members.size() < traffic.connections()) {
            members.add(newClient(Sockets.greet(server), 0));
        }
        speak(System.nanoTime());
    }

    @Override
    void replied(Client client, long now) throws IOException {
        if (allHaveReplied() && hasTimeLeft(now)) {
            speak(now);
        }
    }

    private void speak(long now) throws IOException {
        speaker = (speaker + 1) % members.size();
        for (int i = 0; i < members.size(); i++) {
            if (i != speaker) {
                expect(members.get(i), now);
            }
        }
        request(members.get(speaker), now);
    }
}
