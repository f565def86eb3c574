package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.onLoop;
import static mininetty.channel.nio.ChannelFixtures.recorderOf;
import static mininetty.channel.nio.ChannelFixtures.registered;
import static mininetty.channel.nio.ChannelFixtures.settle;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.ClosedSelectorException;
import mininetty.channel.Channel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "3.3", title = "Registration events")
class Step03RegistrationEventsTest extends ConnectionStory {
    @Test
    @DisplayName("the order is handlerAdded, the promise, channelRegistered, channelActive")
    @Contract({"C5", "C6"})
    void order() {
        handler.on("handlerAdded", () -> events.add("isRegistered " + channel.isRegistered()));

        channel.unsafe().register(loop, promise("promise"));

        events.await("channelActive");
        assertThat(events)
                .containsExactly("handlerAdded", "isRegistered true", "promise", "channelRegistered", "channelActive");
    }

    @Test
    @DisplayName("a channel that is not connected is registered, but not active")
    @Contract("C5")
    void notActive() {
        Channel client = registered(loop, newClient());

        assertThat(recorderOf(client).events).containsExactly("handlerAdded", "channelRegistered");
    }

    @Test
    @DisplayName("whatever doRegister throws fails the future and closes the channel, and no event fires")
    @Contract("C4")
    @NotOnNetty("a doRegister that fails")
    void failure() {
        RuntimeException refusal = new ClosedSelectorException();
        Channel unlucky = new NioSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            protected void doRegister() {
                throw refusal;
            }
        };

        assertThat(Await.failure("the register future, after an unchecked exception", loop.register(unlucky)))
                .isSameAs(refusal);

        settle(loop);
        assertThat(unlucky.isOpen()).as("isOpen()").isFalse();
        assertThat(unlucky.isRegistered()).as("isRegistered()").isFalse();
        assertThat(recorderOf(unlucky).events).as("the events").isEmpty();
    }

    @Test
    @DisplayName("even an Error from doRegister goes to the future")
    @Contract("C4")
    @NotOnNetty("a doRegister that fails")
    void error() {
        Error boom = new Error("boom");
        Channel unlucky = new NioSocketChannel(ChannelFixtures::newPipeline) {
            @Override
            protected void doRegister() {
                throw boom;
            }
        };

        assertThat(Await.failure("the register future, after an Error", loop.register(unlucky)))
                .isSameAs(boom);
    }

    @Test
    @DisplayName("channelActive fires only once")
    @Contract("C5")
    @NotOnNetty("a call that is not public")
    void activeOnce() {
        register();

        onLoop(loop, channel::fireChannelActiveOnce);

        assertThat(events).as("the events of a second fireChannelActiveOnce()").isEmpty();
    }
}
