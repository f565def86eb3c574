package mininetty.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mininetty.pipeline.EmbeddedChannel;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Random writes, flushes and partial sends deliver the same bytes, with the right count after every move. */
class OutboundBufferPropertiesTest {
    private static final int ENTRY_OVERHEAD = 96;
    private static final WriteBufferWaterMark MARKS = new WriteBufferWaterMark(200, 500);

    enum Kind {
        WRITE,
        FLUSH,
        SEND
    }

    /** {@code size} is the length of a write, or the room in the socket for a send. */
    record Move(Kind kind, int size) {}

    /** A write whose bytes end at {@code end} in the stream. */
    private record Write(int length, int end, ChannelPromise promise) {}

    private static final class NarrowSocket implements WritableByteChannel {
        final ByteArrayOutputStream received = new ByteArrayOutputStream();
        int room;

        @Override
        public int write(ByteBuffer source) {
            byte[] taken = new byte[Math.min(room, source.remaining())];
            source.get(taken);
            received.writeBytes(taken);
            return taken.length;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }

    /** The buffer, next to a plain account of what it should hold. */
    private static final class Run {
        final Channel channel = new EmbeddedChannel();
        final PendingBytes pending = channel.unsafe().pendingBytes();
        final ChannelOutboundBuffer buffer = new ChannelOutboundBuffer(pending);
        final NarrowSocket socket = new NarrowSocket();
        final ByteArrayOutputStream stream = new ByteArrayOutputStream();
        final Random content = new Random(0);
        final List<Write> writes = new ArrayList<>();
        byte[] source = new byte[4096];
        int offset;
        int flushed;
        int completed;
        int sent;
        boolean writable = true;

        /** Writes the next bytes of an array: at random after a gap, or from the same place in another array. */
        void write(int length) {
            if (writes.isEmpty() || content.nextInt(4) == 0) {
                source = new byte[source.length];
                content.nextBytes(source);
            }
            offset += content.nextInt(4) == 0 ? 1 : 0;
            stream.write(source, offset, length);
            ChannelPromise promise = channel.newPromise();
            writes.add(new Write(length, stream.size(), promise));
            buffer.addMessage(ByteBuffer.wrap(source, offset, length), promise);
            offset += length;
        }

        void flush() {
            flushed = writes.size();
            buffer.addFlush();
        }

        void send(int room, ByteBuffer staging) throws IOException {
            int offered = Math.min(
                    staging.capacity(),
                    (flushed == 0 ? 0 : writes.get(flushed - 1).end()) - sent);
            sent += Math.min(room, offered);
            while (completed < flushed && writes.get(completed).end() <= sent) {
                completed++;
            }
            socket.room = room;
            assertThat(buffer.writeTo(socket, staging))
                    .as("the socket took all")
                    .isEqualTo(room >= offered);
        }

        void check() {
            long waiting = writes.stream()
                    .skip(completed)
                    .mapToLong(write -> write.length() + ENTRY_OVERHEAD)
                    .sum();
            writable = writable ? waiting <= MARKS.high() : waiting < MARKS.low();

            assertThat(socket.received.toByteArray()).isEqualTo(Arrays.copyOf(stream.toByteArray(), sent));
            assertThat(writes.stream()
                            .filter(write -> write.promise().isSuccess())
                            .toList())
                    .isEqualTo(writes.subList(0, completed));
            assertThat(pending.total()).isEqualTo(waiting);
            assertThat(channel.isWritable()).isEqualTo(writable);
            assertThat(buffer.isEmpty()).isEqualTo(completed == flushed);
        }
    }

    @Property(seed = "5", tries = 200)
    void deliversTheSameBytes(
            @ForAll("moves") List<Move> moves,
            @ForAll @IntRange(min = 1, max = 64) int stagingSize,
            @ForAll boolean drain)
            throws IOException {
        Run run = new Run();
        run.channel.config().setWriteBufferWaterMark(MARKS);
        ByteBuffer staging = ByteBuffer.allocate(stagingSize);

        for (Move move : moves) {
            switch (move.kind()) {
                case WRITE -> run.write(move.size());
                case FLUSH -> run.flush();
                case SEND -> run.send(move.size(), staging);
            }
            run.check();
        }
        if (drain) {
            run.flush();
            while (run.completed < run.flushed) {
                run.send(stagingSize, staging);
            }
            run.check();
        }

        run.buffer.close(null);
        assertThat(run.writes.subList(run.completed, run.writes.size()))
                .as("the writes that the close found waiting")
                .allMatch(write -> write.promise().cause() instanceof ClosedChannelException);
        assertThat(run.pending.total()).isZero();
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class), Arbitraries.integers().between(0, 40))
                .as(Move::new)
                .list()
                .ofMaxSize(50);
    }
}
