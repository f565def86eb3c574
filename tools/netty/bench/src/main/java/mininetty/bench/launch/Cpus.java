package mininetty.bench.launch;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Shares out the processors, where there is a {@code taskset}: the last for the generator, the rest for a server. */
public final class Cpus {
    public static final Cpus UNPINNED = new Cpus(List.of());

    private final List<Integer> all;

    private Cpus(List<Integer> all) {
        this.all = all;
    }

    /** Moves this JVM, which is the generator, to a processor of its own if it can. */
    public static Cpus pinGenerator() throws InterruptedException {
        String self = Long.toString(ProcessHandle.current().pid());
        try {
            String answer = taskset("-p", self);
            BigInteger mask =
                    new BigInteger(answer.substring(answer.lastIndexOf(' ') + 1).replace(",", ""), 16);
            List<Integer> all = IntStream.range(0, mask.bitLength())
                    .filter(mask::testBit)
                    .boxed()
                    .toList();
            if (all.size() < 2) {
                return UNPINNED;
            }
            taskset("-a", "-p", "-c", all.get(all.size() - 1).toString(), self);
            return new Cpus(all);
        } catch (IOException noTaskset) {
            return UNPINNED;
        }
    }

    /** Returns what goes before a command. One with more busy threads than spare processors gets them all. */
    List<String> prefixFor(int busyThreads) {
        if (all.isEmpty()) {
            return List.of();
        }
        List<Integer> given = busyThreads < all.size() ? all.subList(0, all.size() - 1) : all;
        return List.of("taskset", "-c", given.stream().map(Object::toString).collect(joining(",")));
    }

    /** Returns how many processors a JVM should think it has. With one it would choose another collector. */
    int count() {
        return Math.max(2, all.isEmpty() ? Runtime.getRuntime().availableProcessors() : all.size());
    }

    @Override
    public String toString() {
        return all.isEmpty()
                ? Runtime.getRuntime().availableProcessors() + " processors, not pinned"
                : all.size() + " processors, the generator pinned to one";
    }

    private static String taskset(String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("taskset"));
        command.addAll(List.of(args));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), US_ASCII).strip();
        if (process.waitFor() != 0) {
            throw new IOException(output);
        }
        return output;
    }
}
