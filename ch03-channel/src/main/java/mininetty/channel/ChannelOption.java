package mininetty.channel;

import java.net.SocketOption;
import java.net.StandardSocketOptions;
import org.jspecify.annotations.Nullable;

/** Names a setting of type {@code T} in a {@link ChannelConfig}. */
public final class ChannelOption<T> {
    /** Whether the channel reads without being asked. On by default; turn it off to slow the peer down. */
    public static final ChannelOption<Boolean> AUTO_READ = valueOf("AUTO_READ");

    /** Whether a failed write closes the channel. On by default; if off, it shuts down only the output. */
    public static final ChannelOption<Boolean> AUTO_CLOSE = valueOf("AUTO_CLOSE");

    /** Whether end of stream fires a {@link ChannelInputShutdownEvent} instead of closing. Off by default. */
    public static final ChannelOption<Boolean> ALLOW_HALF_CLOSURE = valueOf("ALLOW_HALF_CLOSURE");

    /** How long a connect may take: 30,000 by default, and 0 for no limit. */
    public static final ChannelOption<Integer> CONNECT_TIMEOUT_MILLIS = valueOf("CONNECT_TIMEOUT_MILLIS");

    public static final ChannelOption<WriteBufferWaterMark> WRITE_BUFFER_WATER_MARK =
            valueOf("WRITE_BUFFER_WATER_MARK");

    /** How many connections may wait to be accepted. By default, as many as the system allows. */
    public static final ChannelOption<Integer> SO_BACKLOG = valueOf("SO_BACKLOG");

    /** Whether small writes go out at once. On by default, unlike in the JDK. */
    public static final ChannelOption<Boolean> TCP_NODELAY = of(StandardSocketOptions.TCP_NODELAY);

    public static final ChannelOption<Boolean> SO_KEEPALIVE = of(StandardSocketOptions.SO_KEEPALIVE);
    public static final ChannelOption<Boolean> SO_REUSEADDR = of(StandardSocketOptions.SO_REUSEADDR);
    public static final ChannelOption<Integer> SO_SNDBUF = of(StandardSocketOptions.SO_SNDBUF);
    public static final ChannelOption<Integer> SO_RCVBUF = of(StandardSocketOptions.SO_RCVBUF);

    /** 0 makes a close reset the connection. A positive value is refused, since that close would block the loop. */
    public static final ChannelOption<Integer> SO_LINGER = of(StandardSocketOptions.SO_LINGER);

    private final String name;
    private final @Nullable SocketOption<T> socketOption;

    private ChannelOption(String name, @Nullable SocketOption<T> socketOption) {
        this.name = name;
        this.socketOption = socketOption;
    }

    private static <T> ChannelOption<T> valueOf(String name) {
        return new ChannelOption<>(name, null);
    }

    /** Returns an option that is passed straight to the JDK's socket. */
    public static <T> ChannelOption<T> of(SocketOption<T> socketOption) {
        return new ChannelOption<>(socketOption.name(), socketOption);
    }

    @Nullable
    SocketOption<T> socketOption() {
        return socketOption;
    }

    @Override
    public String toString() {
        return name;
    }
}
