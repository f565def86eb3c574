package mininetty.kit;

import java.io.Closeable;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Arrays;

/** Hands out the JDK's own selectors and sockets, and notes those that our code opens. */
public final class TrackingSelectorProvider extends SelectorProvider {
    private final SelectorProvider jdk;

    public TrackingSelectorProvider() throws ReflectiveOperationException {
        jdk = (SelectorProvider) Class.forName("sun.nio.ch.DefaultSelectorProvider")
                .getMethod("get")
                .invoke(null);
    }

    /** Takes effect before the JVM's first socket, given {@code --add-exports java.base/sun.nio.ch=ALL-UNNAMED}. */
    public static void install() {
        if (Object.class.getModule().isExported("sun.nio.ch", TrackingSelectorProvider.class.getModule())) {
            System.setProperty(SelectorProvider.class.getName(), TrackingSelectorProvider.class.getName());
        }
    }

    private static <T extends Closeable> T track(String kind, T resource) {
        Arrays.stream(new Throwable().getStackTrace())
                .dropWhile(frame -> frame.getClassName().equals(TrackingSelectorProvider.class.getName())
                        || frame.getClassName().startsWith("java.nio."))
                .findFirst()
                .filter(Frames::isOurs)
                .ifPresent(opener -> RunningTest.ofCaller()
                        .ifPresent(test -> test.resources.add(resource, kind + " from " + Frames.describe(opener))));
        return resource;
    }

    @Override
    public AbstractSelector openSelector() throws IOException {
        return track("the selector", jdk.openSelector());
    }

    @Override
    public ServerSocketChannel openServerSocketChannel() throws IOException {
        return track("the listening socket", jdk.openServerSocketChannel());
    }

    @Override
    public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) throws IOException {
        return track("the listening socket", jdk.openServerSocketChannel(family));
    }

    @Override
    public SocketChannel openSocketChannel() throws IOException {
        return track("the socket", jdk.openSocketChannel());
    }

    @Override
    public SocketChannel openSocketChannel(ProtocolFamily family) throws IOException {
        return track("the socket", jdk.openSocketChannel(family));
    }

    @Override
    public DatagramChannel openDatagramChannel() throws IOException {
        return jdk.openDatagramChannel();
    }

    @Override
    public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
        return jdk.openDatagramChannel(family);
    }

    @Override
    public Pipe openPipe() throws IOException {
        return jdk.openPipe();
    }
}
