package mininetty.bench.trial;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.SocketAddress;
import java.time.Duration;
import mininetty.bench.launch.Contender;
import mininetty.bench.launch.Jvms;
import mininetty.bench.launch.ServerProcess;
import mininetty.bench.load.Load;
import mininetty.bench.load.Traffic;
import mininetty.bench.server.Protocol;

/** Operations per second, of a server that stays up through all the rounds. */
public record Throughput(Traffic traffic, LoadMaker loadMaker) implements Trial {
    /** The constructor of a {@link Load}. */
    public interface LoadMaker {
        Load make(SocketAddress server, Traffic traffic) throws IOException;
    }

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Duration WARM_UP_STEP = Duration.ofMillis(500);
    /** A compilation is counted only when it ends, so a long one makes a single step look quiet. */
    private static final int QUIET_STEPS = 2;

    @Override
    public Unit unit() {
        return Unit.THOUSANDS_PER_SECOND;
    }

    @Override
    public boolean suits(Contender contender) {
        return switch (contender) {
            // With one write for each flush and each read, there is nothing to batch or consolidate.
            case TUNED -> traffic.depth() > 1 || traffic.protocol() == Protocol.PUSH_FLUSHING;
            case FLOOR -> traffic.protocol().isRaw();
            default -> true;
        };
    }

    @Override
    public Session open(Contender contender, Jvms jvms, Timing timing) throws IOException, InterruptedException {
        ServerProcess server = jvms.startServer(
                contender, traffic.protocol(), traffic.protocol().busyThreads());
        LoadedServer session = new LoadedServer(server, loadMaker.make(server.address(), traffic), timing.round());
        try {
            session.warmUp(timing.longestWarmUp());
            return session;
        } catch (IOException | InterruptedException e) {
            session.close();
            throw e;
        }
    }

    private record LoadedServer(ServerProcess server, Load load, Duration round) implements Session {
        void warmUp(Duration longest) throws IOException, InterruptedException {
            load.run(Duration.ZERO);
            int quietSteps = 0;
            for (long left = longest.dividedBy(WARM_UP_STEP); left > 0 && quietSteps < QUIET_STEPS; left--) {
                quietSteps = measure(WARM_UP_STEP).compilerShare() < Sample.QUIET_COMPILER ? quietSteps + 1 : 0;
            }
        }

        @Override
        public Sample measure() throws IOException, InterruptedException {
            return measure(round);
        }

        private Sample measure(Duration duration) throws IOException, InterruptedException {
            Duration compilerBefore = server.compilerTime();
            Duration cpuBefore = server.cpuTime();
            long generatorBefore = THREADS.getCurrentThreadCpuTime();
            Load.Result result = load.run(duration);
            double generator = (double) (THREADS.getCurrentThreadCpuTime() - generatorBefore);
            double cpu = (double) server.cpuTime().minus(cpuBefore).toNanos();
            double compiler =
                    (double) server.compilerTime().minus(compilerBefore).toNanos();
            return new Sample(
                    result.operations() * 1e6 / result.nanos(),
                    (double) result.p99Nanos(),
                    cpu / result.operations(),
                    generator / result.nanos(),
                    compiler / result.nanos());
        }

        @Override
        public void close() throws IOException {
            try (server) {
                load.close();
            }
        }
    }
}
