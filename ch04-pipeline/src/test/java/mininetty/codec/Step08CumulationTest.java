package mininetty.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.8", title = "Keep the unread bytes")
@NotOnNetty("Cumulation")
class Step08CumulationTest {
    private final Cumulation cumulation = new Cumulation();

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(US_ASCII));
    }

    private static String text(ByteBuffer bytes) {
        return US_ASCII.decode(bytes.duplicate()).toString();
    }

    private void consume(int count) {
        ByteBuffer unread = cumulation.unread();
        unread.position(unread.position() + count);
    }

    @Test
    @DisplayName("pieces join in order, and moving the position consumes bytes")
    @Contract("P13")
    void joinsPieces() {
        assertThat(text(cumulation.unread())).as("the unread bytes at first").isEmpty();

        cumulation.append(bytes("abc"));
        consume(1);
        cumulation.append(bytes("d"));
        consume(1);
        cumulation.append(bytes("ef"));

        assertThat(text(cumulation.unread()))
                .as("abcdef, less two consumed bytes")
                .isEqualTo("cdef");
    }

    @Test
    @DisplayName("takeAll returns the unread bytes, and leaves none")
    void takesAll() {
        cumulation.append(bytes("abc"));
        consume(1);

        ByteBuffer rest = cumulation.takeAll();
        cumulation.append(bytes("xy"));

        assertThat(text(rest)).as("what takeAll returned").isEqualTo("bc");
        assertThat(text(cumulation.unread()))
                .as("the unread bytes after the next append")
                .isEqualTo("xy");
    }

    @Test
    @DisplayName("an appended buffer does not change, not even past its limit, and may be read-only or empty")
    void leavesItsInputAlone() {
        ByteBuffer first = bytes("_a???").position(1).limit(2);
        ByteBuffer second = bytes("_b").position(1);

        cumulation.append(first);
        cumulation.append(second);
        assertThat(text(cumulation.takeAll())).isEqualTo("ab");
        cumulation.append(bytes("c").asReadOnlyBuffer());
        cumulation.append(bytes(""));
        cumulation.append(bytes("d").asReadOnlyBuffer());

        assertThat(text(cumulation.unread())).isEqualTo("cd");
        assertThat(text(first) + text(second))
                .as("what remains in the appended buffers")
                .isEqualTo("ab");
        assertThat(text(first.clear())).as("the whole of the first buffer").isEqualTo("_a???");
    }

    @Test
    @DisplayName("a slice keeps its bytes, whatever is appended later")
    void neverOverwrites() {
        for (String piece : new String[] {"abc", "d", "e"}) {
            cumulation.append(bytes(piece));
        }
        ByteBuffer frame = cumulation.unread().slice().limit(4);

        for (int i = 0; i < 10_000; i++) {
            consume(cumulation.unread().remaining() - 1);
            cumulation.append(bytes("??"));
        }

        assertThat(text(frame)).as("a frame that a handler has kept").isEqualTo("abcd");
    }

    @Test
    @DisplayName("a message that arrives in small pieces is not copied again for each piece")
    void copiesLinearly() {
        Set<byte[]> arrays = Collections.newSetFromMap(new IdentityHashMap<>());

        for (int i = 0; i < 500; i++) {
            cumulation.append(ByteBuffer.allocate(100));
            arrays.add(cumulation.unread().array());
        }

        assertThat(arrays.stream().mapToInt(array -> array.length).sum())
                .as("the bytes in all the arrays that were used for 500 pieces of 100 bytes")
                .isLessThanOrEqualTo(10 * 50_000);
    }

    @Test
    @DisplayName("consumed bytes do not pile up")
    void forgetsConsumedBytes() {
        for (int i = 0; i < 10_000; i++) {
            cumulation.append(ByteBuffer.allocate(100));
            consume(cumulation.unread().remaining() - 1);
        }

        assertThat(cumulation.unread().array().length)
                .as("the size of the array after a megabyte, of which one byte is unread")
                .isLessThanOrEqualTo(65_536);
    }

    @Test
    @DisplayName("a length that has only been announced takes no memory, and a wrong one loses no byte")
    void distrustsTheHint() {
        for (long announced : new long[] {10_000_000, 1}) {
            cumulation.expect(announced);
            for (int i = 0; i < 100; i++) {
                cumulation.append(ByteBuffer.allocate(100));
            }

            assertThat(cumulation.unread().array().length)
                    .as("the size of the array for 10,000 bytes, when %d were announced", announced)
                    .isLessThanOrEqualTo(100_000);
            assertThat(cumulation.takeAll().remaining()).as("the unread bytes").isEqualTo(10_000);
        }
    }
}
