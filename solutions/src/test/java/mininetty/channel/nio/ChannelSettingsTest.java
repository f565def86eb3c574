package mininetty.channel.nio;

import static mininetty.channel.nio.ChannelFixtures.newClient;
import static mininetty.channel.nio.ChannelFixtures.newGroup;
import static mininetty.channel.nio.ChannelFixtures.newServerChannel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import mininetty.channel.AttributeKey;
import mininetty.channel.Channel;
import mininetty.channel.ChannelConfig;
import mininetty.channel.ChannelOption;
import mininetty.channel.WriteBufferWaterMark;
import mininetty.kit.Cleanup;
import mininetty.kit.Contract;
import mininetty.kit.Supervised;
import mininetty.kit.TrackedThreads;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class ChannelSettingsTest {
    @Test
    @DisplayName("a new channel has the documented defaults")
    void defaults() {
        ChannelConfig config = newClient().config();

        assertThat(config.getOption(ChannelOption.AUTO_READ)).isTrue();
        assertThat(config.getOption(ChannelOption.AUTO_CLOSE)).isTrue();
        assertThat(config.getOption(ChannelOption.TCP_NODELAY)).isTrue();
        assertThat(config.getOption(ChannelOption.ALLOW_HALF_CLOSURE)).isFalse();
        assertThat(config.getOption(ChannelOption.CONNECT_TIMEOUT_MILLIS)).isEqualTo(30_000);
        assertThat(config.getOption(ChannelOption.WRITE_BUFFER_WATER_MARK))
                .isEqualTo(new WriteBufferWaterMark(32 * 1024, 64 * 1024));
    }

    @Test
    @DisplayName("a socket option reaches the socket, unless this kind of socket has none such")
    void socketOptions() {
        ChannelConfig client = newClient().config();
        ChannelConfig serverChannel = newServerChannel().config();

        assertThat(client.setOption(ChannelOption.SO_KEEPALIVE, true)).isTrue();
        assertThat(client.getOption(ChannelOption.SO_KEEPALIVE)).isTrue();
        assertThat(serverChannel.setOption(ChannelOption.TCP_NODELAY, true)).isFalse();
        assertThat(serverChannel.getOption(ChannelOption.TCP_NODELAY)).isNull();
    }

    @Test
    @DisplayName("an option of the other kind of channel is not set, and has no value")
    void optionsOfTheOtherKind() {
        ChannelConfig client = newClient().config();
        ChannelConfig server = newServerChannel().config();

        assertThat(client.setOption(ChannelOption.SO_BACKLOG, 5)).isFalse();
        assertThat(client.getOption(ChannelOption.SO_BACKLOG)).isNull();
        assertThat(server.setOption(ChannelOption.ALLOW_HALF_CLOSURE, true)).isFalse();
        assertThat(server.getOption(ChannelOption.ALLOW_HALF_CLOSURE)).isNull();
        assertThat(server.setOption(ChannelOption.SO_BACKLOG, 5)).isTrue();
        assertThat(server.getOption(ChannelOption.SO_BACKLOG)).isEqualTo(5);
    }

    @Test
    @DisplayName("an SO_LINGER that would make close() block is refused, and 0 is not")
    void linger() {
        ChannelConfig config = newClient().config();

        assertThatThrownBy(() -> config.setOption(ChannelOption.SO_LINGER, 1)).hasMessageContaining("block");
        assertThatThrownBy(() -> config.setOption(ChannelOption.of(StandardSocketOptions.SO_LINGER), 1))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(config.setOption(ChannelOption.SO_LINGER, 0)).isTrue();
    }

    @Test
    @DisplayName("values that make no sense are refused, by name")
    void badValues() {
        ChannelConfig config = newServerChannel().config();

        assertThatThrownBy(() -> config.setOption(ChannelOption.SO_BACKLOG, -1)).hasMessageContaining("SO_BACKLOG");
        assertThatThrownBy(() -> config.setConnectTimeoutMillis(-1)).hasMessageContaining("CONNECT_TIMEOUT_MILLIS");
        assertThatThrownBy(() -> new WriteBufferWaterMark(2, 1)).hasMessageContaining("low <= high");
    }

    @Test
    @DisplayName("ioRatio is 50 by default, goes from 1 to 100, and is set on every loop of a group")
    @Contract("C2")
    void ioRatio() {
        NioEventLoopGroup group = newGroup(2);
        assertThat(group).allMatch(loop -> ((NioEventLoop) loop).getIoRatio() == 50);

        group.setIoRatio(1);

        assertThatThrownBy(() -> group.setIoRatio(0)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> group.setIoRatio(101)).isInstanceOf(IllegalArgumentException.class);
        assertThat(group).allMatch(loop -> ((NioEventLoop) loop).getIoRatio() == 1);
    }

    @Test
    @DisplayName("a group of size 0 has two loops a core, or as many as the property says")
    @Contract("G3")
    void defaultSize() {
        assertThat(newGroup(0)).hasSize(2 * Runtime.getRuntime().availableProcessors());

        Cleanup.afterTest(() -> System.clearProperty("mininetty.eventLoopThreads"));
        System.setProperty("mininetty.eventLoopThreads", "3");
        assertThat(newGroup(0)).hasSize(3);
        System.setProperty("mininetty.eventLoopThreads", "many");
        assertThatThrownBy(() -> newGroup(0)).hasMessageContaining("mininetty.eventLoopThreads");
    }

    @Test
    @DisplayName("if a selector cannot be opened, those opened before it are closed")
    @Contract("G4")
    void noSelectorLeaks() throws IOException {
        AbstractSelector first = SelectorProvider.provider().openSelector();
        IOException failure = new IOException("too many open files");
        SelectorProvider provider = mock(SelectorProvider.class);
        when(provider.openSelector()).thenReturn(first).thenThrow(failure);

        assertThatThrownBy(() -> new NioEventLoopGroup(2, new TrackedThreads("nio"), provider))
                .hasCause(failure);

        assertThat(first.isOpen()).isFalse();
    }

    @Test
    @DisplayName("an attribute belongs to one channel, and is found by its key's name")
    void attributes() {
        Channel channel = newClient();
        AttributeKey<String> user = AttributeKey.valueOf("user");
        assertThat(channel.hasAttr(user)).isFalse();

        assertThat(channel.attr(user).setIfAbsent("first")).isNull();
        assertThat(channel.attr(user).setIfAbsent("second")).isEqualTo("first");

        assertThat(channel.attr(AttributeKey.<String>valueOf("user")).get()).isEqualTo("first");
        assertThat(newClient().attr(user).get()).isNull();
    }
}
