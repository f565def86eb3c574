package mininetty.channel.nio;

import java.io.IOException;
import mininetty.kit.Events;
import mininetty.kit.NotOnNetty;
import mininetty.pipeline.DefaultChannelPipeline;

/** A server channel whose first accepts fail. Only this package can make such a channel. */
@NotOnNetty("an accept that fails")
public final class FailingServerChannel extends NioServerSocketChannel {
    private final int failures;
    private final IOException cause;
    private final Events events;

    /** Each failure is recorded as "accept failed". */
    public FailingServerChannel(int failures, IOException cause, Events events) {
        super(DefaultChannelPipeline::new);
        this.failures = failures;
        this.cause = cause;
        this.events = events;
    }

    @Override
    Object readMessage() throws IOException {
        if (events.count("accept failed") < failures) {
            events.add("accept failed");
            throw cause;
        }
        return super.readMessage();
    }
}
