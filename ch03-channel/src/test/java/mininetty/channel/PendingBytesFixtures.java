package mininetty.channel;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import mininetty.kit.NotOnNetty;

/** Makes a count whose channel has no socket and no loop. Mocks would be too slow for the many runs of a race. */
@NotOnNetty("counting pending bytes by hand")
public final class PendingBytesFixtures {
    private PendingBytesFixtures() {}

    /** The channel is open, and has the default water marks. */
    public static PendingBytes newPendingBytes(Runnable onWritabilityChanged) {
        ChannelConfig config = new ChannelConfig(null);
        ChannelPipeline pipeline = fake(ChannelPipeline.class, (self, method, arguments) -> {
            if (!method.getName().equals("fireChannelWritabilityChanged")) {
                throw new AssertionError("Counting bytes called " + method.getName() + "() on the pipeline");
            }
            onWritabilityChanged.run();
            return self;
        });
        InvocationHandler channel = (self, method, arguments) -> switch (method.getName()) {
            case "config" -> config;
            case "pipeline" -> pipeline;
            case "isOpen", "isActive" -> true;
            default -> throw new AssertionError("Counting bytes called " + method.getName() + "() on the channel");
        };
        return new PendingBytes(fake(Channel.class, channel));
    }

    private static <T> T fake(Class<T> type, InvocationHandler answers) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, answers));
    }
}
