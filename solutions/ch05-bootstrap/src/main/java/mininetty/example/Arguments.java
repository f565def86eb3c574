package mininetty.example;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An example's command line: pairs of {@code --name value}. A mistake in it is an IllegalArgumentException. */
final class Arguments {
    private final Map<String, String> values = new HashMap<>();

    Arguments(String[] args, List<String> names) {
        for (int i = 0; i < args.length; i += 2) {
            if (!names.contains(args[i])) {
                throw new IllegalArgumentException("unknown argument " + args[i] + "; expected " + String.join(", ", names));
            }
            if (i + 1 == args.length) {
                throw new IllegalArgumentException(args[i] + " needs a value");
            }
            values.put(args[i], args[i + 1]);
        }
    }

    /** Returns the address from {@code --host} and {@code --port}. Unless told otherwise, only this machine reaches it. */
    InetSocketAddress listenAddress(int defaultPort) {
        return address(values.getOrDefault("--host", "127.0.0.1"), values.getOrDefault("--port", "" + defaultPort));
    }

    private static InetSocketAddress address(String host, String port) {
        InetSocketAddress address;
        try {
            address = new InetSocketAddress(host, Integer.parseInt(port));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("a port is a number from 0 to 65535, not " + port, e);
        }
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("unknown host " + host);
        }
        return address;
    }
}
