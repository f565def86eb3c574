package mininetty.pipeline;

import mininetty.channel.ChannelHandler;

/** A handler that notices when it is added a second time, which is a mistake unless it is {@code @Sharable}. */
public abstract class ChannelHandlerAdapter implements ChannelHandler {
    // Not volatile: it is there to catch a mistake in set-up, not to settle a race.
    private boolean added;

    public boolean isSharable() {
        return getClass().isAnnotationPresent(Sharable.class);
    }

    final void markAdded() {
        if (added && !isSharable()) {
            throw new ChannelPipelineException(
                    getClass().getName() + " is not @Sharable, so it can be added only once");
        }
        added = true;
    }
}
