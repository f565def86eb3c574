package mininetty.bench.ours;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import mininetty.channel.ChannelHandlerContext;
import mininetty.pipeline.ChannelInboundHandlerAdapter;

/** Passes each message on. */
final class Forwarder extends ChannelInboundHandlerAdapter {
    /** Loads a copy of this class, so that the JIT meets a different class in each handler, as in a real pipeline. */
    static ChannelInboundHandlerAdapter ofNewClass() throws IOException, ReflectiveOperationException {
        try (InputStream bytes = Forwarder.class.getResourceAsStream("Forwarder.class")) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClass(bytes.readAllBytes(), true)
                    .lookupClass();
            return (ChannelInboundHandlerAdapter) copy.getDeclaredConstructor().newInstance();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        ctx.fireChannelRead(message);
    }
}
