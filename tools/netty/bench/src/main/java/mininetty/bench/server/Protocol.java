package mininetty.bench.server;

/** What a server does. A reply is a copy of the request in a new buffer, except in {@link #RELAY}. */
public enum Protocol {
    ECHO("Echo a copy of each read"),
    RELAY("Write back the buffer that was read, as a proxy would"),
    LINES("Answer each line"),
    STRINGS("Lines through StringDecoder and StringEncoder"),
    FRAMES("Length-field frames, decoded and prepended"),
    LINES_OFF_LOOP("Lines, the handler on its own executor"),
    CHAT("Each line to every client, over two loops"),
    PUSH("Another thread answers a frame in 32-byte pieces, flushing the last"),
    PUSH_FLUSHING("Another thread answers a frame in 32-byte pieces, flushing each");

    /** Replaces the first byte of each reply, so that the load can tell a reply from a request that was sent back. */
    public static final char MARK = '+';

    /** The size of each write that a pushing server makes. */
    public static final int PUSHED_PIECE = 32;

    private final String work;

    Protocol(String work) {
        this.work = work;
    }

    public String work() {
        return work;
    }

    /** Says whether the server sees only bytes. Then a reply has no first byte, and no {@link #MARK}. */
    public boolean isRaw() {
        return this == ECHO || this == RELAY;
    }

    public boolean isPushed() {
        return this == PUSH || this == PUSH_FLUSHING;
    }

    public int busyThreads() {
        return this == LINES_OFF_LOOP || this == CHAT || isPushed() ? 2 : 1;
    }
}
