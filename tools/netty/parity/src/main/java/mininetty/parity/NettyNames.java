package mininetty.parity;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/** Where Netty keeps the classes whose names we share. */
final class NettyNames {
    private static final List<String> PACKAGES = List.of(
            "io.netty.bootstrap",
            "io.netty.buffer",
            "io.netty.channel",
            "io.netty.channel.embedded",
            "io.netty.channel.nio",
            "io.netty.channel.socket",
            "io.netty.channel.socket.nio",
            "io.netty.handler.codec",
            "io.netty.handler.codec.string",
            "io.netty.handler.logging",
            "io.netty.handler.timeout",
            "io.netty.util",
            "io.netty.util.concurrent");

    private NettyNames() {}

    /** A test does not import the classes of its own package, so its copy imports all of Netty's. */
    static String importAll() {
        return PACKAGES.stream().map(name -> " import " + name + ".*;").collect(joining());
    }

    static Optional<String> packageOf(String simpleName) {
        return PACKAGES.stream()
                .filter(name -> NettyNames.class.getResource("/" + name.replace('.', '/') + "/" + simpleName + ".class")
                        != null)
                .findFirst();
    }
}
