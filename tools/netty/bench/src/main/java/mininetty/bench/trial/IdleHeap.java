package mininetty.bench.trial;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import mininetty.bench.launch.Contender;
import mininetty.bench.launch.Jvms;
import mininetty.bench.launch.ServerProcess;
import mininetty.bench.load.Sockets;
import mininetty.bench.server.Protocol;

/** The live heap that each further connection takes, once it has echoed a byte and fallen silent. */
public record IdleHeap(int connections) implements Trial {
    /** Otherwise a full collection leaves some garbage where it lies. */
    private static final String COMPACT_FULLY = "-XX:MarkSweepDeadRatio=0";

    @Override
    public Unit unit() {
        return Unit.BYTES;
    }

    @Override
    public int rounds(Timing timing) {
        return timing.slowRounds();
    }

    @Override
    public Session open(Contender contender, Jvms jvms, Timing timing) {
        return () -> measure(contender, jvms);
    }

    private Sample measure(Contender contender, Jvms jvms) throws IOException, InterruptedException {
        List<SocketChannel> clients = new ArrayList<>();
        try (ServerProcess server = jvms.startServer(contender, Protocol.ECHO, 1, COMPACT_FULLY)) {
            // The first connection and the first question set up things that all later ones share.
            clients.add(Sockets.greet(server.address()));
            server.liveHeapBytes();
            long before = server.liveHeapBytes();
            for (int i = 0; i < connections; i++) {
                clients.add(Sockets.greet(server.address()));
            }
            return Sample.of((double) (server.liveHeapBytes() - before) / connections);
        } finally {
            for (SocketChannel client : clients) {
                client.close();
            }
        }
    }
}
