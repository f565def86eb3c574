package mininetty.coach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A process that a test talks to. Closing it ends the process and all that it started. */
public final class Session implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;
    private static final String END = "(the output ended)";

    private final Process process;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final StringBuilder seen = new StringBuilder();

    public Session(ProcessBuilder builder) throws IOException {
        process = builder.redirectErrorStream(true).start();
        Thread reader = new Thread(() -> {
            try {
                process.inputReader(UTF_8).lines().forEach(lines::add);
            } finally {
                lines.add(END);
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Reads on up to a line that holds {@code text}, and returns that line. */
    public String await(String text) throws InterruptedException {
        while (true) {
            String line = lines.poll(PATIENCE_SECONDS, SECONDS);
            if (line != null && line.contains(text)) {
                return line;
            }
            assertThat(line)
                    .as("waiting for \"%s\" after:%n%s", text, seen)
                    .isNotNull()
                    .isNotEqualTo(END);
            seen.append(line).append('\n');
        }
    }

    public void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    public void endInput() throws IOException {
        process.getOutputStream().close();
    }

    /** Waits for the process to end, and returns the lines that {@link #await} has not returned. */
    public Toy.Run end() throws InterruptedException {
        await(END);
        return new Toy.Run(process.waitFor(), seen.toString());
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
