package mininetty.bench.launch;

import java.util.Locale;

/** Who is measured. */
public enum Contender {
    /** The learner's own chapters. */
    MINE("ours.Server"),
    REFERENCE("ours.Server"),
    /** Netty on java.nio. */
    NIO("netty.Server"),
    /** Netty on its native transport. */
    EPOLL("netty.Server"),
    /** Netty on java.nio, with a handler that batches its replies. */
    BATCHING("netty.BatchingServer"),
    /** A bare Selector loop. */
    FLOOR("server.FloorServer");

    private final String serverClass;

    Contender(String serverClass) {
        this.serverClass = "mininetty.bench." + serverClass;
    }

    String serverClass() {
        return serverClass;
    }

    /** Returns the name of this contender's copy of a class in package {@code ours}. */
    public String copyOf(String simpleName) {
        return serverClass.substring(0, serverClass.lastIndexOf('.') + 1) + simpleName;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
