package mininetty.bench.trial;

import java.io.Closeable;
import java.io.IOException;
import mininetty.bench.launch.Contender;
import mininetty.bench.launch.Jvms;

/** A way to measure a contender. An {@link IOException} means that the contender failed. */
public interface Trial {
    /** One contender, ready to be measured round after round. */
    interface Session extends Closeable {
        Sample measure() throws IOException, InterruptedException;

        @Override
        default void close() throws IOException {}
    }

    Unit unit();

    default boolean suits(Contender contender) {
        return contender != Contender.TUNED;
    }

    default int rounds(Timing timing) {
        return timing.rounds();
    }

    Session open(Contender contender, Jvms jvms, Timing timing) throws IOException, InterruptedException;
}
