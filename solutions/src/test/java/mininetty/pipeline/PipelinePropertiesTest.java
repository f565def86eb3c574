package mininetty.pipeline;

import static mininetty.pipeline.Ch04Fixtures.embedded;
import static mininetty.pipeline.Ch04Fixtures.namesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import mininetty.channel.ChannelHandler;
import mininetty.channel.ChannelHandlerContext;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.ChannelPromise;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random edits leave a pipeline with the same handlers as a plain list, seen from either end. */
class PipelinePropertiesTest {
    enum Kind {
        ADD_FIRST,
        ADD_LAST,
        ADD_BEFORE,
        ADD_AFTER,
        REMOVE,
        REPLACE
    }

    /** {@code base} is the handler that has to be there, and {@code name} the new one. Either may be a bad choice. */
    record Edit(Kind kind, String base, String name) {
        void applyTo(ChannelPipeline pipeline, ChannelHandler handler) {
            switch (kind) {
                case ADD_FIRST -> pipeline.addFirst(name, handler);
                case ADD_LAST -> pipeline.addLast(name, handler);
                case ADD_BEFORE -> pipeline.addBefore(base, name, handler);
                case ADD_AFTER -> pipeline.addAfter(base, name, handler);
                case REMOVE -> pipeline.remove(base);
                case REPLACE -> pipeline.replace(base, name, handler);
            }
        }

        void applyTo(List<String> names) {
            int at = names.indexOf(base);
            if (at < 0 && kind != Kind.ADD_FIRST && kind != Kind.ADD_LAST) {
                throw new NoSuchElementException();
            }
            if (kind != Kind.REMOVE && names.contains(name) && !(kind == Kind.REPLACE && name.equals(base))) {
                throw new IllegalArgumentException();
            }
            switch (kind) {
                case ADD_FIRST -> names.add(0, name);
                case ADD_LAST -> names.add(name);
                case ADD_BEFORE -> names.add(at, name);
                case ADD_AFTER -> names.add(at + 1, name);
                case REMOVE -> names.remove(at);
                case REPLACE -> names.set(at, name);
            }
        }
    }

    /** Signs what passes it in either direction, and is in {@code present} from handlerAdded to handlerRemoved. */
    private static final class Signer extends ChannelDuplexHandler {
        private final List<String> present;

        Signer(List<String> present) {
            this.present = present;
        }

        @Override
        public void handlerAdded(ChannelHandlerContext ctx) {
            present.add(ctx.name());
        }

        @Override
        public void handlerRemoved(ChannelHandlerContext ctx) {
            assertThat(present.remove(ctx.name()))
                    .as("%s was present", ctx.name())
                    .isTrue();
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ctx.fireChannelRead(message + ctx.name());
        }

        @Override
        public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            ctx.write(ctx.name() + message, promise);
        }
    }

    @Property(seed = "4", tries = 150)
    void editsAgreeWithAList(@ForAll("edits") List<Edit> edits) {
        EmbeddedChannel channel = embedded();
        List<String> model = new ArrayList<>();
        List<String> present = new ArrayList<>();

        for (Edit edit : edits) {
            assertThat(outcomeOf(() -> edit.applyTo(channel.pipeline(), new Signer(present))))
                    .isEqualTo(outcomeOf(() -> edit.applyTo(model)));

            channel.writeInbound("");
            channel.writeOutbound("");
            assertThat(namesOf(channel)).isEqualTo(model);
            assertThat(List.<Object>of(channel.readInbound(), channel.readOutbound()))
                    .containsOnly(String.join("", model));
            assertThat(present).containsExactlyInAnyOrderElementsOf(model);
        }

        channel.finish();
        assertThat(present).as("after the close").isEmpty();
    }

    private static String outcomeOf(Runnable edit) {
        Throwable refusal = catchThrowable(edit::run);
        return refusal == null ? "done" : refusal.getClass().getName();
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<String> names = Arbitraries.of("a", "b", "c", "d", "e", "f");
        return Combinators.combine(Arbitraries.of(Kind.class), names, names)
                .as(Edit::new)
                .list()
                .ofMaxSize(40);
    }
}
