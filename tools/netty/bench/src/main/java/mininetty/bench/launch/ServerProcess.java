package mininetty.bench.launch;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import mininetty.bench.server.Control;

/** A server in a JVM of its own. What it prints goes to standard error, clear of the table. */
public final class ServerProcess implements Closeable {
    private static final int SECONDS_TO_ANSWER = 30;
    private static final int SECONDS_TO_STOP = 5;

    private final Process process;
    /** An empty answer is the end of the server's output. */
    private final BlockingQueue<OptionalLong> answers = new LinkedBlockingQueue<>();

    private final SocketAddress address;

    ServerProcess(ProcessBuilder command) throws IOException, InterruptedException {
        process = command.redirectError(Redirect.INHERIT).start();
        Thread reader = new Thread(this::readAnswers, "server-output");
        reader.setDaemon(true);
        reader.start();
        try {
            address = new InetSocketAddress(InetAddress.getLoopbackAddress(), (int) nextAnswer());
        } catch (IOException | InterruptedException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    public SocketAddress address() {
        return address;
    }

    /** Returns the user and system time of all its threads, the collector's too. */
    public Duration cpuTime() throws IOException {
        return process.info().totalCpuDuration().orElseThrow(() -> new IOException("the server's JVM has ended"));
    }

    public Duration compilerTime() throws IOException, InterruptedException {
        return Duration.ofMillis(ask(Control.COMPILER_MILLIS));
    }

    public long liveHeapBytes() throws IOException, InterruptedException {
        return ask(Control.LIVE_HEAP_BYTES);
    }

    private long ask(char question) throws IOException, InterruptedException {
        process.getOutputStream().write(question);
        process.getOutputStream().flush();
        return nextAnswer();
    }

    private long nextAnswer() throws IOException, InterruptedException {
        OptionalLong answer = answers.poll(SECONDS_TO_ANSWER, SECONDS);
        if (answer == null) {
            throw new IOException("the server's JVM was silent for " + SECONDS_TO_ANSWER + " s");
        }
        return answer.orElseThrow(() -> new IOException("the server's JVM has ended"));
    }

    private void readAnswers() {
        try (BufferedReader output = process.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                int mark = line.indexOf(Control.ANSWER);
                if (mark >= 0) {
                    answers.add(OptionalLong.of(Long.parseLong(line.substring(mark + Control.ANSWER.length()))));
                } else {
                    System.err.println(line);
                }
            }
        } catch (IOException e) {
            System.err.println("lost a server's output: " + e);
        } finally {
            answers.add(OptionalLong.empty());
        }
    }

    /** Lets the JVM exit by itself, so that a profiler can write its file. */
    @Override
    public void close() throws IOException {
        try {
            process.getOutputStream().close();
            process.waitFor(SECONDS_TO_STOP, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            process.toHandle().destroyForcibly();
        }
    }
}
