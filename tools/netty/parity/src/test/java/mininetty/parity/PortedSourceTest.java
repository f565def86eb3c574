package mininetty.parity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class PortedSourceTest {
    private static final String ORIGINAL = """
            package mininetty.pipeline;

            import static mininetty.channel.ChannelOption.AUTO_READ;

            import java.nio.ByteBuffer;
            import mininetty.channel.PendingBytes;
            import mininetty.kit.Await;
            import mininetty.loop.Promise;

            class Sample {
                @NotOnNetty("a seam")
                void seam(PendingBytes pending) {
                    String brace = "}";
                }

                void shared(ByteBuffer in, Promise<?> promise) {
                    Await.done("a ByteBuffer", promise, AUTO_READ);
                }

                void shared(int overload) {}
            }
            """;

    private final PortedSource source = new PortedSource("Sample.java", ORIGINAL);

    @Test
    @DisplayName("a marked member goes, with its imports, and every other line keeps its number")
    void cuts() {
        String ported = source.forNetty();

        assertThat(ported).doesNotContain("seam", "brace", "PendingBytes");
        assertThat(ported.lines().toList().get(16))
                .isEqualTo(ORIGINAL.lines().toList().get(16));
    }

    @Test
    @DisplayName("our classes and the byte type become Netty's, while the kit and strings stay")
    void swaps() {
        assertThat(source.forNetty())
                .contains("import static io.netty.channel.ChannelOption.AUTO_READ;")
                .contains("import io.netty.util.concurrent.Promise;")
                .contains("import mininetty.kit.Await;")
                .contains("(ByteBuf in,", "\"a ByteBuffer\"");
    }

    @Test
    @DisplayName("an overlay replaces just the methods with its signatures")
    void inherits() {
        source.inheritFrom(
                new PortedSource("overlay", "class SampleOnNetty { void shared(ByteBuf b, Promise<?> p) {} }"));

        assertThat(source.forNetty())
                .contains("class Sample extends SampleOnNetty {", "shared(int overload)")
                .doesNotContain("Await");
    }

    @Test
    @DisplayName("a source that does not parse is named")
    void refusesBrokenSource() {
        assertThatThrownBy(() -> new PortedSource("Broken.java", "class {")).hasMessageStartingWith("Broken.java: ");
    }
}
