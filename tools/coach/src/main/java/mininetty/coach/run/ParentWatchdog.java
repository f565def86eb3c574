package mininetty.coach.run;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * Runs another class's {@code main}, and stops it in good order when standard input ends. The coach holds the other end
 * of that pipe, so no server outlives it, even if it is killed. This class is copied alone to the server's class path.
 */
public final class ParentWatchdog {
    /** A system property. With it, the program fails after that many seconds, or when any thread dies. */
    public static final String TIMEOUT = "coach.timeout";

    private static final int FRAMES_SHOWN = 4;

    private ParentWatchdog() {}

    /** Takes the main class's name, then its arguments. */
    public static void main(String[] args) throws Throwable {
        startDaemon("coach-watchdog", ParentWatchdog::exitWithTheCoach);
        Integer seconds = Integer.getInteger(TIMEOUT);
        if (seconds != null) {
            startDaemon("coach-timeout", () -> failAfter(seconds));
            // The loops that are left would keep the JVM alive.
            Thread.setDefaultUncaughtExceptionHandler((thread, cause) -> {
                System.err.print("Exception in thread \"" + thread.getName() + "\" ");
                cause.printStackTrace();
                Runtime.getRuntime().halt(1);
            });
        }
        try {
            Object arguments = Arrays.copyOfRange(args, 1, args.length);
            Class.forName(args[0]).getMethod("main", String[].class).invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static void startDaemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }

    private static void failAfter(int seconds) {
        try {
            TimeUnit.SECONDS.sleep(seconds);
            System.err.println("The program did not end within " + seconds + " s. Its threads are here:");
            Thread.getAllStackTraces()
                    .forEach((thread, frames) -> Arrays.stream(frames)
                            .filter(frame -> frame.getClassName().matches("mininetty\\.(?!coach).*"))
                            .limit(FRAMES_SHOWN)
                            .forEach(frame -> System.err.println("  \"" + thread.getName() + "\" at " + frame)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void exitWithTheCoach() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("lost the coach: " + e);
        }
        System.exit(0);
    }
}
