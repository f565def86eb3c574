package mininetty.example;

import static mininetty.todo.Todo.todo;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import mininetty.bootstrap.ChannelInitializer;
import mininetty.bootstrap.ServerBootstrap;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.SocketChannel;
import mininetty.channel.nio.NioServerSocketChannel;
import mininetty.codec.LineBasedFrameDecoder;
import mininetty.loop.Future;
import mininetty.loop.Promise;
import mininetty.pipeline.ChannelInboundHandlerAdapter;
import org.jspecify.annotations.Nullable;

/** Sends each line, byte for byte, to every other client. Try it with several {@code nc 127.0.0.1 8008}. */
public final class ChatServer {
    private static final int MAX_LINE_BYTES = 64 * 1024;

    private ChatServer() {}

    public static void main(String[] args) {
        Launcher.serve(Arguments.parse(args).listenAddress(8008), bootstrap(2_000));
    }

    /**
     * Returns the server, lacking only its loops and its address.
     *
     * @param patienceMillis how long the others wait for a client that has fallen behind, before it is dropped
     */
    public static ServerBootstrap bootstrap(long patienceMillis) {
        // The only state that loops share. The channels in the room are safe to use from any thread.
        Set<Channel> room = ConcurrentHashMap.newKeySet();
        ChatTurns turns = new ChatTurns();
        return new ServerBootstrap()
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        turns.addLoop(channel.eventLoop());
                        room.add(channel);
                        channel.closeFuture().addListener(closed -> room.remove(channel));
                        channel.pipeline().addLast(new LineBasedFrameDecoder(MAX_LINE_BYTES, false, true));
                        channel.pipeline().addLast(new Speaker(room, turns, patienceMillis), new CloseOnError());
                    }
                });
    }

    /** Passes on what one client says. */
    private static final class Speaker extends ChannelInboundHandlerAdapter {
        private final Set<Channel> room;
        private final ChatTurns turns;
        private final long patienceMillis;

        /** The lines of this pass of reads. Sent as one, they cost each listener one write instead of one per line. */
        private @Nullable ByteArrayOutputStream said;

        /** How many listeners this speaker is waiting for. Waiting for its turn counts as one. */
        private int laggards;

        Speaker(Set<Channel> room, ChatTurns turns, long patienceMillis) {
            this.room = room;
            this.turns = turns;
            this.patienceMillis = patienceMillis;
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            if (said == null) {
                said = new ByteArrayOutputStream();
            }
            ByteBuffer line = (ByteBuffer) message;
            said.write(line.array(), line.arrayOffset() + line.position(), line.remaining());
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {
            if (said != null) {
                ByteBuffer lines = ByteBuffer.wrap(said.toByteArray());
                said = null;
                broadcastInTurn(ctx, lines);
            }
        }

        private void broadcastInTurn(ChannelHandlerContext ctx, ByteBuffer lines) {
            Future<Void> turn = turns.ask(ctx.executor());
            boolean mustWait = !turn.isDone();
            if (mustWait) {
                changeLaggards(ctx, 1);
            }
            turn.addListener(granted -> {
                try {
                    broadcast(ctx, lines);
                } finally {
                    turns.end();
                }
                if (mustWait) {
                    changeLaggards(ctx, -1);
                }
            });
        }

        /** Adds to {@code laggards}, and reads from this speaker only while there are none. */
        private void changeLaggards(ChannelHandlerContext ctx, int change) {
            laggards += change;
            ctx.channel().config().setAutoRead(laggards == 0);
        }

        /**
         * Sends the lines to everyone else in the {@code room}, and {@link #waitFor waits for} any who is not writable.
         */
        private void broadcast(ChannelHandlerContext ctx, ByteBuffer lines) {
            // TODO 5.8: Tell the others.
            throw todo("5.8");
        }

        /**
         * Stops reading from this speaker until {@code sent} is done ({@link #changeLaggards}). If that
         * takes over {@code patienceMillis}, closes the listener, which ends the wait too.
         *
         * <p>{@code sent} calls back on the listener's loop, and {@code laggards} belongs to the speaker's.
         */
        private void waitFor(ChannelHandlerContext ctx, Channel listener, ChannelFuture sent) {
            // TODO 5.8: Hold the speaker back, but not for ever.
            throw todo("5.8");
        }
    }
}
