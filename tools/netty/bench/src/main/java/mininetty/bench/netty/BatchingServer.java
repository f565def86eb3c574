package mininetty.bench.netty;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The line server as an expert would tune it for Netty: all replies to one read go out in one buffer. */
public final class BatchingServer {
    private BatchingServer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Server.serve(1, new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                channel.pipeline().addLast(Server.wholeLines(), new BatchingHandler());
            }
        });
    }

    private static final class BatchingHandler extends ClosingHandler {
        private @Nullable ByteBuf replies;
        private int lastSize;

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ByteBuf line = (ByteBuf) message;
            if (replies == null) {
                replies = ctx.alloc().ioBuffer(lastSize);
            }
            replies.writeBytes(line);
            line.release();
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {
            if (replies != null) {
                ByteBuf batch = replies;
                replies = null;
                lastSize = batch.readableBytes();
                ctx.writeAndFlush(batch);
            }
        }
    }
}
