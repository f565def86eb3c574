package mininetty.coach.trace;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mininetty.coach.trace.Row.Kind;
import mininetty.coach.trace.Row.Lane;
import mininetty.coach.trace.Track.Frame;
import mininetty.kit.Hang;
import mininetty.kit.TestObserver;
import mininetty.todo.UnsolvedStepError;
import org.jspecify.annotations.Nullable;

/**
 * Follows every thread's calls in the worker JVM, and writes those that matter as {@link Row}s, until the test fails
 * or cleans up. One lock puts the rows of all threads in one order.
 */
final class Recorder extends TestObserver {
    private static final int MOST_ROWS = 5_000;
    private static final int MOST_REPEATS = 4;
    private static final String REQUEUES = "... queues itself again";

    private record HandOver(int number, @Nullable Object loop) {}

    private final Focus focus;
    private final PrintStream out;
    private final Map<Thread, Track> tracks = new LinkedHashMap<>();
    private final IdentityHashMap<Object, List<HandOver>> waiting = new IdentityHashMap<>();
    private int tasks;
    private int rows;
    private boolean over;

    Recorder(Focus focus, PrintStream out) {
        this.focus = focus;
        this.out = out;
    }

    synchronized void enter(Call call) {
        if (over) {
            return;
        }
        Track track = track();
        Frame frame = new Frame(call, null);
        if (call.handsOverTask()) {
            handOver(track, frame, call);
        } else if ((focus.names(call.type(), call.method()) || (focus.entries() && track.isEntry(call)))
                && !track.isOverload(call)) {
            frame.wanted = true;
            drawUnlessRepeated(track, frame, call.label());
        }
        track.stack.addLast(frame);
    }

    private void handOver(Track track, Frame frame, Call execute) {
        if (track.isRequeueing(execute)) {
            if (track.repeats.putIfAbsent(REQUEUES, 1) == null) {
                write(track, Kind.OMISSION, 0, REQUEUES);
            }
        } else if (rows < MOST_ROWS) {
            tasks++;
            waiting.computeIfAbsent(execute.argument(), task -> new ArrayList<>())
                    .add(new HandOver(tasks, execute.self()));
            writeNews(track, Kind.HAND_OVER, tasks, "execute(task " + tasks + ")");
            track.markDrawn(frame);
        }
    }

    synchronized void enterTask(Runnable task) {
        if (over) {
            return;
        }
        Track track = track();
        Frame frame = new Frame(null, task);
        // The same task may be waiting on several loops. This thread's loop is somewhere up its stack.
        List<HandOver> handOvers = waiting.getOrDefault(task, List.of());
        handOvers.stream()
                .filter(handOver -> track.isInside(handOver.loop()))
                .findFirst()
                .ifPresent(handOver -> {
                    handOvers.removeIf(other -> other.number() == handOver.number());
                    writeNews(track, Kind.TASK, handOver.number(), "task " + handOver.number());
                    track.markDrawn(frame);
                });
        track.stack.addLast(frame);
    }

    @SuppressWarnings("ReferenceEquality") // One exception passes through many frames, and is drawn once.
    synchronized void leave(@Nullable Throwable thrown) {
        if (over) {
            return;
        }
        Track track = track();
        if (thrown != null && thrown != track.lastThrown && track.wantInnermostCall()) {
            track.lastThrown = thrown;
            writeNews(track, Kind.TROUBLE, 0, "throws " + thrown.getClass().getSimpleName());
        }
        Frame frame = track.stack.pollLast();
        if (frame != null && frame.drawn) {
            track.depth--;
        }
    }

    @Override
    public synchronized void saw(String event) {
        if (!over) {
            writeNews(track(), Kind.EVENT, 0, "\"" + event + "\"");
        }
    }

    @Override
    public synchronized void failed(Throwable cause) {
        if (over) {
            return;
        }
        over = true;
        if (cause instanceof Hang) {
            tracks.values().stream()
                    .filter(Track::wantInnermostCall)
                    .forEach(track -> writeNews(track, Kind.TROUBLE, 0, "still here"));
        } else {
            track().wantInnermostCall();
            String text = cause instanceof UnsolvedStepError todo ? "TODO " + todo.step() : "the test fails here";
            writeNews(track(), Kind.TROUBLE, 0, text);
        }
    }

    @Override
    public synchronized void ended() {
        over = true;
    }

    private Track track() {
        return tracks.computeIfAbsent(
                Thread.currentThread(), thread -> new Track(new Lane(tracks.size(), thread.getName())));
    }

    private void drawUnlessRepeated(Track track, Frame frame, String label) {
        int times = track.repeats.merge(label, 1, (count, one) -> Math.min(count + one, MOST_REPEATS + 2));
        if (times <= MOST_REPEATS) {
            drawEnclosingCalls(track);
            write(track, Kind.CALL, 0, label);
            track.markDrawn(frame);
        } else if (times == MOST_REPEATS + 1 && track.stack.stream().noneMatch(outer -> outer.wanted && !outer.drawn)) {
            write(track, Kind.OMISSION, 0, "... more of " + label);
        }
    }

    private void writeNews(Track track, Kind kind, int task, String text) {
        track.repeats.clear();
        drawEnclosingCalls(track);
        write(track, kind, task, text);
    }

    private void drawEnclosingCalls(Track track) {
        for (Frame frame : track.stack) {
            if (frame.wanted && !frame.drawn && frame.call != null) {
                write(track, Kind.CALL, 0, frame.call.label());
                track.markDrawn(frame);
            }
        }
    }

    private void write(Track track, Kind kind, int task, String text) {
        // The failure is written however late it comes.
        if (rows < MOST_ROWS || over) {
            out.println(new Row(track.lane, track.depth, kind, task, text).encode());
            if (++rows == MOST_ROWS) {
                out.println(new Row(track.lane, 0, Kind.OMISSION, 0, "... too many rows to record").encode());
            }
        }
    }
}
