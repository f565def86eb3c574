package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.SocketAddress;
import java.util.List;
import java.util.stream.Stream;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.Peer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class LoggingHandlerTest {
    /** The lines so far, without the channel's description that each starts with. */
    private static List<String> logged() {
        return Logs.entries().stream()
                .map(entry -> entry.message().replaceFirst("^EmbeddedChannel\\S*\\(.*?\\) ", ""))
                .toList();
    }

    /** Causes every kind of event and request but an exception. */
    private static void useInEveryWay(EmbeddedChannel channel, SocketAddress address) {
        channel.bind(address);
        channel.connect(address);
        channel.writeInbound("in");
        channel.writeOutbound("out");
        channel.pipeline().fireChannelWritabilityChanged().fireUserEventTriggered("ping");
        channel.deregister();
        channel.runPendingTasks();
        channel.register();
        channel.close();
    }

    @Test
    @DisplayName("each event and request is one line")
    void logsEverything() {
        SocketAddress address = Peer.anyPort();

        useInEveryWay(embedded(new LoggingHandler()), address);

        assertThat(String.join(", ", logged()))
                .isEqualTo("REGISTERED, ACTIVE, BIND: " + address + ", CONNECT: " + address
                        + ", READ: in, READ COMPLETE, WRITE: out, FLUSH, WRITABILITY CHANGED, USER_EVENT: ping"
                        + ", DEREGISTER, UNREGISTERED, REGISTERED, CLOSE, INACTIVE, UNREGISTERED");
    }

    @Test
    @DisplayName("the handlers on both sides see what they would see without it")
    void passesEverythingOn() {
        Events with = new Events();
        Events without = new Events();

        useInEveryWay(
                embedded(new RequestRecorder(with), new LoggingHandler(), new EventRecorder(with)), Peer.anyPort());
        useInEveryWay(embedded(new RequestRecorder(without), new EventRecorder(without)), Peer.anyPort());

        assertThat(with).isNotEmpty().containsExactlyElementsOf(without);
    }

    @Test
    @DisplayName("bytes are shown in hexadecimal, and are not consumed")
    void showsBytes() {
        EmbeddedChannel channel = embedded(new LoggingHandler());

        channel.writeInbound(bytes("_hi\n").position(1));

        assertThat(logged()).contains("READ: 3B 68 69 0a");
        assertThat(Decoding.messagesOf(channel)).containsExactly("hi\n");
    }

    @Test
    @DisplayName("an exception is logged with its stack trace, and passed on")
    void logsExceptions() {
        IOException boom = Logs.expect(new IOException("boom"));
        EmbeddedChannel channel = embedded(new LoggingHandler(LogLevel.INFO));

        channel.pipeline().fireExceptionCaught(boom);

        assertThat(Logs.awaitLogged(boom).message()).endsWith("EXCEPTION: " + boom);
        assertThatThrownBy(channel::checkException).isSameAs(boom);
    }

    @Test
    @DisplayName("each level is the JDK's level of the same meaning")
    void usesItsLevel() {
        Stream.of(LogLevel.values()).forEach(level -> embedded(new LoggingHandler("mininetty.wire", level)));

        assertThat(Logs.entries().stream().map(Logs.Entry::level).distinct())
                .containsExactly(Level.TRACE, Level.DEBUG, Level.INFO, Level.WARNING, Level.ERROR);
    }
}
