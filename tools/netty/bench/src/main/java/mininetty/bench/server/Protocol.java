package mininetty.bench.server;

/** What a server does. In every case a client gets back the very bytes that were sent. */
public enum Protocol {
    ECHO(1),
    LINES(1),
    STRINGS(1),
    FRAMES(1),
    LINES_OFF_LOOP(2),
    CHAT(2),
    PUSH(2),
    PUSH_FLUSHING(2);

    /** The size of each write that a pushing server makes. */
    public static final int PUSHED_PIECE = 32;

    private final int busyThreads;

    Protocol(int busyThreads) {
        this.busyThreads = busyThreads;
    }

    public int busyThreads() {
        return busyThreads;
    }
}
