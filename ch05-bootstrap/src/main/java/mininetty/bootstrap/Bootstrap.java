package mininetty.bootstrap;

import static mininetty.todo.Todo.todo;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.Objects;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import org.jspecify.annotations.Nullable;

/** Starts clients: each {@code connect} makes a new channel. */
public class Bootstrap extends AbstractBootstrap<Bootstrap> {
    private @Nullable SocketAddress remoteAddress;

    /** Gives the channel the handler, which {@link #validate} has made sure of. */
    @Override
    void init(Channel channel) {
        channel.pipeline().addLast(required(handler(), "handler"));
    }

    /**
     * Makes and registers a new channel, and connects it through {@link #whenRegistered}. If {@code remote}
     * {@link #isUnknownHost}, the promise fails with {@link UnknownHostException} instead.
     */
    private ChannelFuture doConnect(SocketAddress remote, @Nullable SocketAddress local) {
        // TODO 5.6: Register first, then connect.
        throw todo("5.6");
    }

    private static boolean isUnknownHost(SocketAddress address) {
        return address instanceof InetSocketAddress inet && inet.isUnresolved();
    }

    /** Sets the address that {@link #connect()} goes to. */
    public Bootstrap remoteAddress(SocketAddress remoteAddress) {
        this.remoteAddress = remoteAddress;
        return this;
    }

    public ChannelFuture connect() {
        return connect(required(remoteAddress, "remoteAddress"));
    }

    /** Looks the name up on the calling thread, which blocks. On a loop, pass an address that is resolved already. */
    public ChannelFuture connect(String host, int port) {
        return connect(InetSocketAddress.createUnresolved(host, port));
    }

    public ChannelFuture connect(InetAddress host, int port) {
        return connect(new InetSocketAddress(host, port));
    }

    public ChannelFuture connect(SocketAddress remote) {
        return connect(remote, localAddress());
    }

    /** Makes a new channel and connects it. If that fails, the future does, and the channel is closed. */
    public ChannelFuture connect(SocketAddress remote, @Nullable SocketAddress local) {
        validate();
        if (Objects.requireNonNull(remote, "remote") instanceof InetSocketAddress inet && inet.isUnresolved()) {
            return doConnect(new InetSocketAddress(inet.getHostString(), inet.getPort()), local);
        }
        return doConnect(remote, local);
    }

    @Override
    public Bootstrap validate() {
        super.validate();
        required(handler(), "handler");
        return this;
    }
}
