package mininetty.bootstrap;

import java.util.Objects;
import mininetty.channel.AttributeKey;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoopGroup;
import org.jspecify.annotations.Nullable;

/** Starts a server: a server channel on a boss loop, and each connection that it accepts on a worker loop. */
public class ServerBootstrap extends AbstractBootstrap<ServerBootstrap> {
    private @Nullable EventLoopGroup childGroup;
    private @Nullable ChannelHandler childHandler;
    private ChannelSettings childSettings = ChannelSettings.NONE;

    /**
     * Gives the server channel its handler ({@link #addHandler}), and then a {@link #newAcceptor()}. That is made
     * during this call, since the bootstrap may be changed afterwards.
     *
     * <p>The acceptor keeps the connections that reach it, so it must end up last: behind whatever the handler adds
     * in {@code initChannel} or {@code channelRegistered}. The server channel has no loop yet, but it has one by the
     * time that a {@link ChannelInitializer} runs. A task queued from there comes after the registration, and before
     * the bind.
     */
    @Override
    void init(Channel serverChannel) {
        // STEP 5.4: Add the acceptor, last of all. [until then: addHandler(serverChannel);]
        ChannelHandler acceptor = newAcceptor();
        addHandler(serverChannel);
        serverChannel.pipeline().addLast(new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                channel.eventLoop().execute(() -> channel.pipeline().addLast(acceptor));
            }
        });
    }

    /** Adds the {@link #handler()} to the server channel, if there is one. */
    private void addHandler(Channel serverChannel) {
        ChannelHandler handler = handler();
        if (handler != null) {
            serverChannel.pipeline().addLast(handler);
        }
    }

    private ChannelHandler newAcceptor() {
        return new ServerBootstrapAcceptor(
                required(childGroup, "group"), required(childHandler, "childHandler"), childSettings);
    }

    /** Uses one group for the server channel and for its connections. */
    @Override
    public ServerBootstrap group(EventLoopGroup group) {
        return group(group, group);
    }

    /** A port has one server channel, so one boss loop is enough for it. */
    public ServerBootstrap group(EventLoopGroup boss, EventLoopGroup workers) {
        Objects.requireNonNull(workers, "workers");
        super.group(boss);
        childGroup = workers;
        return this;
    }

    /** Sets the handler that every connection gets. It must be sharable; usually it is a {@link ChannelInitializer}. */
    public ServerBootstrap childHandler(ChannelHandler childHandler) {
        this.childHandler = Objects.requireNonNull(childHandler, "childHandler");
        return this;
    }

    /** Sets an option of every connection. Null takes it back. */
    public <T> ServerBootstrap childOption(ChannelOption<T> option, @Nullable T value) {
        childSettings = childSettings.withOption(option, value);
        return this;
    }

    /** Sets an attribute of every connection. Null takes it back. */
    public <T> ServerBootstrap childAttr(AttributeKey<T> key, @Nullable T value) {
        childSettings = childSettings.withAttribute(key, value);
        return this;
    }

    @Override
    public ServerBootstrap validate() {
        super.validate();
        required(childHandler, "childHandler");
        return this;
    }
}
