package mininetty.bench.netty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.LengthFieldPrepender;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.io.IOException;
import mininetty.bench.server.Protocol;
import org.jspecify.annotations.Nullable;

/** The servers as an expert would tune them for Netty: with fewer flushes, or fewer writes. */
public final class TunedServer extends Server {
    private TunedServer(Protocol protocol) {
        super(protocol);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        new TunedServer(Protocol.valueOf(args[0])).serve();
    }

    @Override
    ChannelHandler lastHandler(ChannelPipeline pipeline) {
        if (protocol == Protocol.CHAT || protocol.isPushed()) {
            int flushes = FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES;
            pipeline.addFirst(new FlushConsolidationHandler(flushes, /* consolidateWhenNoReadInProgress= */ true));
            return super.lastHandler(pipeline);
        }
        if (protocol == Protocol.FRAMES) {
            pipeline.remove(LengthFieldPrepender.class);
        }
        return new BatchingHandler();
    }

    /** Encodes all replies to one read into one buffer. */
    private final class BatchingHandler extends ClosingHandler {
        private @Nullable ByteBuf replies;
        private int lastSize;

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            if (replies == null) {
                replies = ctx.alloc().ioBuffer(lastSize);
            }
            if (message instanceof ByteBuf request) {
                if (protocol == Protocol.FRAMES) {
                    replies.writeInt(request.readableBytes());
                }
                replies.writeByte(Protocol.MARK).writeBytes(request.skipBytes(1));
                request.release();
            } else {
                String line = (String) message;
                ByteBufUtil.writeUtf8(replies.writeByte(Protocol.MARK), line, 1, line.length());
                replies.writeByte('\n');
            }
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
