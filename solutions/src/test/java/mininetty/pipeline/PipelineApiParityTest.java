package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.bytes;
import static mininetty.pipeline.Ch04Fixtures.embedded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Logs;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** Given parts of the pipeline's API that must behave as Netty's do. */
@Supervised
class PipelineApiParityTest {
    private final Events events = new Events();
    private final EmbeddedChannel channel = embedded();
    private final ChannelPipeline pipeline = channel.pipeline();

    @Test
    @DisplayName("writeAndFlush from another thread flushes even if the write throws")
    @Contract("C10")
    void flushesAfterAFailedWrite() {
        LiveChannel live = new LiveChannel().register(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                events.add("write");
                throw new IllegalStateException("the flush follows even so");
            }

            @Override
            public void flush(ChannelHandlerContext ctx) {
                events.add("flush");
            }
        });

        live.channel.writeAndFlush(bytes("x"));

        events.await("flush");
        assertThat(events).containsExactly("write", "flush");
    }

    @Test
    @DisplayName("first() and last() and their contexts are the outermost handlers, or null without any")
    void firstAndLast() {
        assertThat(pipeline.first()).isNull();
        assertThat(pipeline.last()).isNull();
        assertThat(pipeline.firstContext()).isNull();
        assertThat(pipeline.lastContext()).isNull();
        ChannelHandler a = new ChannelInboundHandlerAdapter();
        ChannelHandler b = new ChannelOutboundHandlerAdapter();

        pipeline.addLast("a", a).addLast("b", b);

        assertThat(pipeline.first()).isSameAs(a);
        assertThat(pipeline.last()).isSameAs(b);
        assertThat(pipeline.firstContext().name()).isEqualTo("a");
        assertThat(pipeline.lastContext().name()).isEqualTo("b");
    }

    @Test
    @DisplayName(
            "if handlerAdded and then handlerRemoved throw, the pipeline hears of the first, and the second is logged")
    @Contract("P5")
    void addedAndRemovedBothThrow() {
        RuntimeException added = new IllegalStateException("added");
        RuntimeException removed = Logs.expect(new IllegalStateException("removed"));

        pipeline.addLast(new ChannelHandlerAdapter() {
            @Override
            public void handlerAdded(ChannelHandlerContext ctx) {
                throw added;
            }

            @Override
            public void handlerRemoved(ChannelHandlerContext ctx) {
                throw removed;
            }
        });

        assertThatThrownBy(channel::checkException).hasCause(added).hasNoSuppressedExceptions();
        Logs.awaitLogged(removed);
        assertThat(pipeline.first()).isNull();
    }
}
