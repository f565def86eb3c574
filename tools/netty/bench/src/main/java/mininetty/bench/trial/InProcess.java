package mininetty.bench.trial;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import mininetty.bench.launch.Contender;
import mininetty.bench.launch.Jvms;

/** The time that an operation takes in one method of {@code LoopBenchmarks}. Each round is a JMH run with one fork. */
public record InProcess(String method) implements Trial {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int SCORE_COLUMN = 4;

    @Override
    public Unit unit() {
        return Unit.NANOSECONDS;
    }

    @Override
    public boolean suits(Contender contender) {
        return contender != Contender.TUNED && contender != Contender.FLOOR;
    }

    @Override
    public int rounds(Timing timing) {
        return timing.slowRounds();
    }

    @Override
    public Session open(Contender contender, Jvms jvms, Timing timing) {
        return () -> measure(contender, jvms, timing);
    }

    private Sample measure(Contender contender, Jvms jvms, Timing timing) throws IOException, InterruptedException {
        Path scores = Files.createTempFile("bench", ".csv");
        Path log = Files.createTempFile("bench", ".log");
        try {
            // Far less code has to be compiled here than in a server. Two iterations let the harness be compiled too.
            Duration warmUp = timing.longestWarmUp().dividedBy(20);
            List<String> command = jvms.jmh(contender);
            command.add(Pattern.quote(contender.copyOf("LoopBenchmarks." + method)) + "$");
            command.addAll(List.of("-f", "1", "-foe", "true", "-bm", "thrpt", "-tu", "s"));
            command.addAll(List.of("-wi", "2", "-w", warmUp.toMillis() + "ms"));
            command.addAll(List.of("-i", "1", "-r", timing.round().toMillis() + "ms"));
            command.addAll(List.of("-rf", "csv", "-rff", scores.toString()));
            run(command, log, TIMEOUT.plus(timing.longestWarmUp()).plus(timing.round()));
            return Sample.of(
                    1e9 / Double.parseDouble(Files.readAllLines(scores).get(1).split(",", -1)[SCORE_COLUMN]));
        } finally {
            Files.deleteIfExists(scores);
            Files.deleteIfExists(log);
        }
    }

    private static void run(List<String> command, Path log, Duration limit) throws IOException, InterruptedException {
        Process jmh = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = jmh.waitFor(limit.toMillis(), MILLISECONDS);
        if (!ended) {
            jmh.descendants().forEach(ProcessHandle::destroyForcibly);
            jmh.destroyForcibly().waitFor();
        }
        if (jmh.exitValue() != 0) {
            Files.copy(log, System.err);
            throw new IOException(ended ? "JMH failed" : "JMH did not end in " + limit.toSeconds() + " s");
        }
    }
}
