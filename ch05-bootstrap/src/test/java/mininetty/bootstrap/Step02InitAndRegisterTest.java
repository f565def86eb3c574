package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Ch05Fixtures.newSocket;
import static mininetty.bootstrap.Wiring.awaitClosed;
import static mininetty.bootstrap.Wiring.initializer;
import static mininetty.bootstrap.Wiring.onLoop;
import static mininetty.bootstrap.Wiring.shutDownGroup;
import static mininetty.bootstrap.Wiring.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.RejectedExecutionException;
import mininetty.channel.AttributeKey;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoop;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.Step;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import mininetty.pipeline.ChannelPipelineException;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.2", title = "Create, configure, register")
class Step02InitAndRegisterTest {
    private static final AttributeKey<String> OWNER = AttributeKey.valueOf("owner");

    private final Events events = new Events();
    private final EventLoop loop = newGroup("loop", 1).next();

    @Test
    @DisplayName("register() makes a channel of the given type, and gives it a loop")
    @Contract("B4")
    void makesAndRegisters() {
        Channel channel = registered(client(loop).register());

        assertThat(channel).isInstanceOf(NioSocketChannel.class);
        assertThat(channel.isRegistered()).as("the channel is registered").isTrue();
        assertThat(threadOf(channel.eventLoop())).isSameAs(threadOf(loop));
    }

    @Test
    @DisplayName("each call makes a new channel, for the group's next loop")
    @Contract("B4")
    void makesANewChannelEachTime() {
        Bootstrap bootstrap = client(newGroup("pair", 2));

        Channel first = registered(bootstrap.register());
        Channel second = registered(bootstrap.register());

        assertThat(second).isNotSameAs(first);
        assertThat(threadOf(second.eventLoop())).isNotSameAs(threadOf(first.eventLoop()));
    }

    @Test
    @DisplayName("the handler is in place before the registration starts")
    @Contract("B4")
    void addsTheHandlerFirst() {
        // On the loop a registration happens at once, so whatever comes after it is too late.
        registered(onLoop(loop, client(loop)::register));

        assertThat(events)
                .as("what the handler saw; one that is added after register() misses an event")
                .containsExactly("handlerAdded", "channelRegistered");
    }

    @Test
    @DisplayName("so are all the options and attributes")
    @Contract("B4")
    void configuresFirst() {
        Bootstrap bootstrap = client(loop)
                .option(ChannelOption.AUTO_READ, false)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 1234)
                .attr(OWNER, "Ada")
                .handler(initializer(channel -> {
                    events.add("autoRead " + channel.config().isAutoRead());
                    events.add("timeout " + channel.config().getConnectTimeoutMillis());
                    events.add("owner " + channel.attr(OWNER).get());
                }));

        registered(onLoop(loop, bootstrap::register));

        assertThat(events).as("what initChannel found").containsExactly("autoRead false", "timeout 1234", "owner Ada");
    }

    @Test
    @DisplayName("an option that the channel does not have is logged by name, and the rest still apply")
    @Contract("B7")
    void logsUnknownOptions() {
        Channel serverChannel = registered(new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.AUTO_READ, false)
                .handler(new Witness(events))
                .childHandler(new Witness(events))
                .register());

        assertThat(serverChannel.config().isAutoRead())
                .as("autoRead, set after the unknown option")
                .isFalse();
        assertThat(Logs.entries().stream().map(Logs.Entry::message))
                .as("the log; only a connection has TCP_NODELAY")
                .anyMatch(message -> message.contains("TCP_NODELAY"))
                .noneMatch(message -> message.contains("AUTO_READ"));
    }

    @Test
    @DisplayName("a channel that cannot be made fails the future: register() throws nothing, not even an Error")
    @Contract("B5")
    void creationFails() {
        Error boom = new NoClassDefFoundError("no such transport");
        Bootstrap bootstrap = new Bootstrap()
                .group(loop)
                .handler(new Witness(events))
                .channelFactory(() -> {
                    throw boom;
                });

        ChannelFuture future = bootstrap.register();

        assertThat(Await.failure("the registration", future)).isSameAs(boom);
        assertThat(future.channel()).as("the channel of the failed future").isNotNull();
    }

    @Test
    @DisplayName("a channel that cannot be set up fails the future, and is closed")
    @Contract("B5")
    void setUpFails() {
        ChannelHandler unsharable = new ChannelInboundHandlerAdapter() {};
        registered(client(loop).handler(unsharable).register());
        Channel second = newSocket();

        ChannelFuture future = new Bootstrap()
                .group(loop)
                .channelFactory(() -> second)
                .handler(unsharable)
                .register();

        assertThat(Await.failure("the second registration", future)).isInstanceOf(ChannelPipelineException.class);
        awaitClosed("the channel that nobody will use", second);
    }

    @Test
    @DisplayName("a group that has shut down fails the future, and the channel is closed")
    @Contract("B5")
    void registrationFails() {
        Logs.expect(RejectedExecutionException.class);

        ChannelFuture future = client(shutDownGroup()).register();

        assertThat(Await.failure("the registration", future)).isInstanceOf(RejectedExecutionException.class);
        awaitClosed("the channel that no loop took", future.channel());
    }

    private Bootstrap client(EventLoopGroup group) {
        return new Bootstrap().group(group).channel(NioSocketChannel.class).handler(new Witness(events));
    }

    private static Channel registered(ChannelFuture registration) {
        Await.result("the registration", registration);
        return registration.channel();
    }
}
