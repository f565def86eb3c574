package mininetty.bench.ours;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import mininetty.bench.server.Protocol;
import mininetty.channel.Channel;
import mininetty.channel.ChannelHandler.Sharable;
import mininetty.channel.ChannelHandlerContext;

/** The last handler of each pipeline, written as Netty's users write them. */
final class Handlers {
    private Handlers() {}

    /** Writes each message back, and flushes when the read is over. */
    @Sharable
    static class Echo extends ClosingHandler {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ctx.write(message);
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {
            ctx.flush();
        }
    }

    /** Gives a decoded line its ending back. */
    @Sharable
    static final class TextEcho extends Echo {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ctx.write((String) message + "\n");
        }
    }

    /** Sends each line to every member. An empty line asks to join, and is the answer too. */
    @Sharable
    static final class Chat extends ClosingHandler {
        private final Set<Channel> members = ConcurrentHashMap.newKeySet();

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object line) {
            if (Dialect.size(line) == 1) {
                members.add(ctx.channel());
                ctx.writeAndFlush(line);
                return;
            }
            for (Channel member : members) {
                member.writeAndFlush(Dialect.share(line));
            }
            Dialect.release(line);
        }

        @Override
        public void channelInactive(ChannelHandlerContext ctx) {
            members.remove(ctx.channel());
            ctx.fireChannelInactive();
        }
    }

    /** Hands each frame to a thread that is no loop, which writes it back in small pieces. */
    @Sharable
    static final class Push extends ClosingHandler {
        private final Executor otherThread = Executors.newSingleThreadExecutor();
        private final boolean flushEach;

        Push(boolean flushEach) {
            this.flushEach = flushEach;
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object frame) {
            otherThread.execute(() -> writeInPieces(ctx.channel(), frame));
        }

        private void writeInPieces(Channel channel, Object frame) {
            int size = Dialect.size(frame);
            for (int offset = 0; offset < size; offset += Protocol.PUSHED_PIECE) {
                Object piece = Dialect.slice(frame, offset, Protocol.PUSHED_PIECE);
                if (flushEach || offset + Protocol.PUSHED_PIECE == size) {
                    channel.writeAndFlush(piece);
                } else {
                    channel.write(piece);
                }
            }
            Dialect.release(frame);
        }
    }
}
