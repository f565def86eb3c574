package mininetty.kit;

import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the framework logs during a test. Nothing is printed. An exception logged at INFO or above, or a failed
 * assertion at any level, fails the test at once, unless the test said beforehand that it expects it.
 */
public final class Logs {
    public record Entry(
            Level level, String message, @Nullable Throwable thrown, Thread thread) {}

    /** The JDK forgets a logger, and its handlers, that nobody holds. */
    private static final Map<String, Logger> CAPTURED = new ConcurrentHashMap<>();

    private static final int DEEPEST_CAUSE = 20;

    private Logs() {}

    /** Lets this exception, or one caused by it, be logged. Returns it. */
    public static <T extends Throwable> T expect(T thrown) {
        RunningTest.required().logs.expect(thrown::equals);
        return thrown;
    }

    public static void expect(Class<? extends Throwable> type) {
        RunningTest.required().logs.expect(type::isInstance);
    }

    public static Entry awaitLogged(Throwable thrown) {
        return await(thrown + " to be logged", entry -> isOrWraps(entry.thrown(), thrown::equals));
    }

    public static Entry awaitLogged(Class<? extends Throwable> type) {
        return await("a logged " + type.getSimpleName(), entry -> isOrWraps(entry.thrown(), type::isInstance));
    }

    public static Entry await(String what, Predicate<Entry> matcher) {
        Await.until(what, () -> entries().stream().anyMatch(matcher));
        return entries().stream().filter(matcher).findFirst().orElseThrow();
    }

    /** The test's latest entries of every level, oldest first. */
    public static List<Entry> entries() {
        return RunningTest.required().logs.entries();
    }

    /** Captures the loggers under this name. Those under "mininetty" always are. */
    public static void capture(String name) {
        CAPTURED.computeIfAbsent(name, unused -> {
            Logger logger = Logger.getLogger(name);
            logger.setLevel(java.util.logging.Level.ALL);
            logger.setUseParentHandlers(false);
            logger.addHandler(new Capture());
            return logger;
        });
    }

    static boolean isOrWraps(@Nullable Throwable thrown, Predicate<Throwable> matcher) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .anyMatch(matcher);
    }

    private static final class Capture extends Handler {
        private final SimpleFormatter formatter = new SimpleFormatter();

        @Override
        public void publish(LogRecord record) {
            Optional<RunningTest> running = RunningTest.ofCaller();
            if (running.isEmpty()) {
                Arrays.stream(Logger.getLogger("").getHandlers()).forEach(console -> console.publish(record));
                return;
            }
            RunningTest test = running.get();
            Throwable thrown = record.getThrown();
            String message = String.valueOf(formatter.formatMessage(record));
            Entry entry = new Entry(levelOf(record), message, thrown, Thread.currentThread());
            test.logs.add(entry);
            if (thrown != null
                    && (entry.level().compareTo(Level.INFO) >= 0
                            || isOrWraps(thrown, AssertionError.class::isInstance))) {
                test.failUnlessExpected(thrown, "logged");
            }
        }

        private static Level levelOf(LogRecord record) {
            return Stream.of(Level.ERROR, Level.WARNING, Level.INFO, Level.DEBUG)
                    .filter(level -> record.getLevel().intValue() >= level.getSeverity())
                    .findFirst()
                    .orElse(Level.TRACE);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
