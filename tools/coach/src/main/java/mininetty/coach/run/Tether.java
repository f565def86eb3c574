package mininetty.coach.run;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/**
 * Runs another class's {@code main}, and stops it in good order when standard input ends. The coach holds the other end
 * of that pipe, so no server outlives it, even if it is killed. This class is copied alone to the server's class path.
 */
public final class Tether {
    private Tether() {}

    /** Takes the main class's name, then its arguments. */
    public static void main(String[] args) throws Throwable {
        Thread tether = new Thread(Tether::exitWithTheCoach, "coach-tether");
        tether.setDaemon(true);
        tether.start();
        try {
            Object arguments = Arrays.copyOfRange(args, 1, args.length);
            Class.forName(args[0]).getMethod("main", String[].class).invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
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
