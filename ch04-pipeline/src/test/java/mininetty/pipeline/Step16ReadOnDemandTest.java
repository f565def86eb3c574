package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Decoding.feed;
import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Contract;
import mininetty.kit.Events;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "4.16", title = "Read on demand")
class Step16ReadOnDemandTest {
    private final Events events = new Events();

    @Test
    @DisplayName("with auto-read off, the decoder asks for more only after a pass that gave no message")
    @Contract({"P13", "C18"})
    void readsOnForHalfAMessage() {
        EmbeddedChannel channel =
                embedded(new RequestRecorder(events), new Decoding.Triples(), new EventRecorder(events));
        channel.config().setAutoRead(false);
        events.clear();

        feed(channel, "a");
        assertThat(events).as("after part of a message").containsExactly("read()", "readComplete");

        events.clear();
        channel.writeInbound(42);
        assertThat(events).as("after a pass without bytes").containsExactly("read 42", "readComplete");

        events.clear();
        feed(channel, "bcd");
        assertThat(events).as("after a whole message").containsExactly("read abc", "readComplete");

        events.clear();
        feed(channel, "e");
        assertThat(events).as("after part of the next").containsExactly("read()", "readComplete");
    }

    @Test
    @DisplayName("with auto-read on, the decoder leaves reading to the head")
    @Contract({"P13", "C18"})
    void leavesAutoReadAlone() {
        EmbeddedChannel channel = embedded(new RequestRecorder(events), new Decoding.Triples());
        events.clear();

        feed(channel, "a");

        assertThat(events).as("the head's request, and no other").containsExactly("read()");
    }
}
