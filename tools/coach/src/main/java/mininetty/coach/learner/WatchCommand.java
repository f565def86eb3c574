package mininetty.coach.learner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import mininetty.coach.CoachCommand;
import mininetty.coach.CoachException;
import mininetty.coach.Workshop;
import mininetty.coach.course.Chapter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Waits for saves and keys. A save cancels the check that is under way, so an endless loop holds nothing up. */
@Command(name = "watch", description = "Checks again on every save, and moves on when the step passes.")
public final class WatchCommand extends CoachCommand {
    private static final int MILLIS_BETWEEN_LOOKS = 40;
    private static final int MILLIS_TO_FINISH_SAVING = 10;

    @Parameters(arity = "0..1", paramLabel = "CHAPTER", description = "Where to begin. By default, where you are.")
    @Nullable
    String target;

    @Mixin
    LayersOption layers = new LayersOption();

    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException {
        workshop.runner().standBy();
        Saves saves = new Saves(workshop.course().chapters());
        Watch watch = new Watch(workshop, layers);
        Chapter first = target == null
                ? new Progress(workshop, layers).lastEdited()
                : workshop.course().select(target).chapter();
        BlockingQueue<String> keys = typedLines();
        ExecutorService checker = Executors.newSingleThreadExecutor();
        try {
            Future<?> check = checker.submit(() -> watch.check(List.of(first)));
            while (true) {
                String key = keys.poll(MILLIS_BETWEEN_LOOKS, MILLISECONDS);
                if ("q".equalsIgnoreCase(key)) {
                    return PASSED;
                } else if ("h".equalsIgnoreCase(key)) {
                    hint(workshop, watch);
                }
                List<Chapter> saved = saves.sinceLastLook();
                if (!saved.isEmpty() || "r".equalsIgnoreCase(key)) {
                    check.cancel(true);
                    // If the editor is still writing after this, the next look sees that and checks again.
                    Thread.sleep(MILLIS_TO_FINISH_SAVING);
                    check = checker.submit(() -> watch.check(saved));
                }
            }
        } finally {
            checker.shutdownNow();
        }
    }

    private static void hint(Workshop workshop, Watch watch) throws IOException {
        try {
            Hints.giveOneMore(workshop, watch.step().orElseThrow(() -> new CoachException("No step is failing.")));
        } catch (CoachException none) {
            workshop.terminal().say(none.getMessage());
        }
    }

    private static BlockingQueue<String> typedLines() {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Thread reader = new Thread(
                () -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        .lines()
                        .map(String::strip)
                        .forEach(lines::add),
                "coach-keys");
        reader.setDaemon(true);
        reader.start();
        return lines;
    }
}
