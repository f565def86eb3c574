package mininetty.bootstrap;

import static mininetty.bootstrap.Ch05Fixtures.newGroup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelOption;
import mininetty.channel.EventLoopGroup;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.channel.nio.NioSocketChannel;
import mininetty.kit.Await;
import mininetty.kit.Contract;
import mininetty.kit.Logs;
import mininetty.kit.PeerServer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The bootstraps' setters. */
@Supervised
class BootstrapParityTest {
    private final EventLoopGroup group = newGroup("loop", 1);
    private final Bootstrap client =
            new Bootstrap().group(group).channel(NioSocketChannel.class).handler(Wiring.initializer(channel -> {}));
    private final ServerBootstrap server = new ServerBootstrap()
            .group(group)
            .channel(NioServerSocketChannel.class)
            .childHandler(Wiring.initializer(child -> {}));

    private static Channel started(ChannelFuture start) {
        Await.result("the bind or connect", start);
        return start.channel();
    }

    @Test
    @DisplayName("the group and the kind of channel can be set only once")
    @Contract("B3")
    void setsOnce() {
        assertThatIllegalStateException().isThrownBy(() -> client.group(group));
        assertThatIllegalStateException().isThrownBy(() -> client.channel(NioSocketChannel.class));
        assertThatIllegalStateException().isThrownBy(() -> client.channelFactory(Ch05Fixtures::newSocket));
        assertThatIllegalStateException().isThrownBy(() -> server.group(group));
        assertThatIllegalStateException().isThrownBy(() -> server.group(group, group));
    }

    @Test
    @DisplayName("a remote address may be set as a host and a port")
    @Contract("B4")
    void remoteAddresses() {
        InetSocketAddress to = PeerServer.listen().address();

        client.remoteAddress(to.getAddress(), to.getPort());
        assertThat(started(client.connect()).remoteAddress()).isEqualTo(to);

        client.remoteAddress(to.getAddress().getHostAddress(), to.getPort());
        assertThat(started(client.connect()).remoteAddress()).isEqualTo(to);
    }

    @Test
    @DisplayName("so may a local address")
    @Contract("B4")
    void localAddresses() {
        InetAddress loopback = InetAddress.getLoopbackAddress();

        Channel first = started(server.localAddress(loopback, 0).bind());
        Channel second =
                started(server.localAddress(loopback.getHostAddress(), 0).bind());

        assertThat(((InetSocketAddress) first.localAddress()).getAddress()).isEqualTo(loopback);
        assertThat(((InetSocketAddress) second.localAddress()).getAddress()).isEqualTo(loopback);
    }

    @Test
    @DisplayName("an option with a bad value fails the future")
    @Contract("B5")
    void badOptionValue() {
        Logs.expect(IllegalArgumentException.class);

        ChannelFuture registered =
                client.option(ChannelOption.CONNECT_TIMEOUT_MILLIS, -1).register();

        assertThat(Await.failure("the registration", registered)).isInstanceOf(IllegalArgumentException.class);
    }
}
