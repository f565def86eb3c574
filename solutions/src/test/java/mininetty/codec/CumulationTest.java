package mininetty.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import mininetty.kit.Supervised;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Supervised
class CumulationTest {
    private final Cumulation cumulation = new Cumulation();

    @Test
    @DisplayName("room for an expected message is made once, with some to spare for the read that ends it")
    void makesRoomOnce() {
        cumulation.append(ByteBuffer.allocate(100));
        cumulation.expect(750);
        cumulation.append(ByteBuffer.allocate(100));
        byte[] room = cumulation.unread().array();

        for (int held = 200; held < 750; held += 100) {
            cumulation.append(ByteBuffer.allocate(100));
        }

        assertThat(cumulation.unread().remaining()).isEqualTo(800);
        assertThat(cumulation.unread().array()).isSameAs(room);
    }

    @Test
    @DisplayName("a length that has only been announced takes no memory")
    void growsWithWhatHasCome() {
        cumulation.expect(100_000);

        for (int held = 100; held <= 100_000; held += 100) {
            cumulation.append(ByteBuffer.allocate(100));

            assertThat(cumulation.unread().capacity()).isBetween(held, 5 * held);
        }
    }
}
