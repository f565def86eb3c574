package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static mininetty.bootstrap.Ch05Fixtures.newSocket;
import static mininetty.bootstrap.Wiring.initializer;
import static mininetty.bootstrap.Wiring.settle;
import static mininetty.bootstrap.Wiring.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.EventLoop;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "5.1", title = "Set up a channel and step aside")
class Step01InitializerTest {
    private final Events events = new Events();
    private final EventLoop loop = newGroup("loop", 1).next();

    @Test
    @DisplayName("initChannel runs once, on the channel's loop, and not before it has one")
    @Contract("B1")
    void runsOnceOnTheLoop() {
        Channel channel = newSocket();
        channel.pipeline().addLast(initializer(given -> events.add(given == channel ? "initChannel" : "a stranger")));
        assertThat(events).as("before the registration").isEmpty();

        register(channel);

        assertThat(events).containsExactly("initChannel");
        events.assertAllRanOn(threadOf(loop));
    }

    @Test
    @DisplayName("the handlers that it adds are in time for channelRegistered")
    @Contract("B1")
    void runsBeforeChannelRegistered() {
        registerWith(initializer(channel -> channel.pipeline().addLast(new Witness(events))));

        assertThat(events).containsExactly("handlerAdded", "channelRegistered");
    }

    @Test
    @DisplayName("afterwards the initializer is gone, and its handlers stay")
    @Contract("B1")
    void removesItself() {
        ChannelHandler setUp = initializer(channel -> channel.pipeline().addLast(new Witness(events)));

        Channel channel = registerWith(setUp);

        assertThat(channel.pipeline().context(setUp))
                .as("the initializer's place in the pipeline")
                .isNull();
        assertThat(channel.pipeline().get(Witness.class))
                .as("the handler that it added")
                .isNotNull();
        assertThat(channel.isOpen()).as("the channel is open").isTrue();
    }

    @Test
    @DisplayName("one initializer sets up any number of channels")
    @Contract("B1")
    void servesManyChannels() {
        List<Channel> setUpSoFar = new CopyOnWriteArrayList<>();
        ChannelHandler shared = initializer(setUpSoFar::add);

        Channel first = registerWith(shared);
        Channel second = registerWith(shared);

        assertThat(setUpSoFar).containsExactly(first, second);
    }

    @Test
    @DisplayName("a nested initializer runs as it is added, so its handlers keep their place")
    @Contract("B2")
    void nests() {
        ChannelHandler inner = initializer(channel -> channel.pipeline().addLast("second", new Witness(events)));

        Channel registered = registerWith(initializer(channel -> channel.pipeline()
                .addLast("first", new Witness(events))
                .addLast(inner)
                .addLast("third", new Witness(events))));

        assertThat(registered.pipeline().names())
                .as("the handlers; which call reaches an initializer the moment it is added?")
                .containsSubsequence("first", "second", "third");
    }

    @Test
    @DisplayName("an initializer may take itself out of the pipeline")
    @Contract("B1")
    void mayRemoveItself() {
        Channel registered = registerWith(new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                channel.pipeline().addLast(new Witness(events)).remove(this);
            }
        });

        assertThat(events).containsExactly("handlerAdded", "channelRegistered");
        assertThat(registered.isOpen()).as("the channel is open").isTrue();
    }

    @Test
    @DisplayName("if initChannel throws, the cause is logged and only that channel closes")
    @Contract("B1")
    void failureClosesTheChannel() {
        RuntimeException boom = Logs.expect(new IllegalStateException("boom"));
        Channel neighbour = registerWith(initializer(channel -> {}));

        Channel broken = registerWith(initializer(channel -> {
            throw boom;
        }));

        assertThat(broken.isOpen()).as("the half-made channel is open").isFalse();
        assertThat(neighbour.isOpen()).as("its neighbour is open").isTrue();
        Logs.awaitLogged(boom);
    }

    @Test
    @DisplayName("even an Error goes to the initializer's exceptionCaught, and the initializer still leaves")
    @Contract("B1")
    void subclassDecidesAboutFailure() {
        ChannelHandler forgiving = new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                throw new NoClassDefFoundError("a missing codec");
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                events.add("caught " + cause.getMessage());
            }
        };

        Channel channel = registerWith(forgiving);

        assertThat(events).containsExactly("caught a missing codec");
        assertThat(channel.isOpen())
                .as("the channel is open, as this subclass wants")
                .isTrue();
        assertThat(channel.pipeline().context(forgiving))
                .as("the initializer's place in the pipeline")
                .isNull();
    }

    private Channel registerWith(ChannelHandler handler) {
        Channel channel = newSocket();
        channel.pipeline().addLast(handler);
        register(channel);
        return channel;
    }

    private void register(Channel channel) {
        Await.done("the registration", loop.register(channel));
        settle(loop);
    }
}
