package mininetty.bench.trial;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import mininetty.bench.launch.Contender;
import mininetty.bench.launch.Jvms;
import mininetty.bench.launch.ServerProcess;
import mininetty.bench.load.Sockets;
import mininetty.bench.server.Protocol;

/** The time from starting a JVM to the first byte that it echoes. */
public final class StartUp implements Trial {
    @Override
    public Unit unit() {
        return Unit.MILLISECONDS;
    }

    @Override
    public Session open(Contender contender, Jvms jvms, Timing timing) throws IOException, InterruptedException {
        Session session = () -> {
            long start = System.nanoTime();
            try (ServerProcess server = jvms.startServer(contender, Protocol.ECHO, Jvms.ALL_PROCESSORS);
                    SocketChannel echoed = Sockets.greet(server.address())) {
                return Sample.of((System.nanoTime() - start) / 1e6);
            }
        };
        // The first start brings the jars into the file cache.
        session.measure();
        return session;
    }
}
