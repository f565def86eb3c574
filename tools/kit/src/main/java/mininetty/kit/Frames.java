package mininetty.kit;

import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;

/** Finds the lines of a stack trace that matter to a learner. */
public final class Frames {
    private static final int MOST_FILES_SHOWN = 4;

    private Frames() {}

    /** A line of the framework or of a test, but not of the tools. The class that the JVM makes for a lambda has none. */
    public static boolean isOurs(StackTraceElement frame) {
        return frame.getFileName() != null && isOurs(frame.getClassName());
    }

    static boolean isOurs(String type) {
        return type.startsWith("mininetty.")
                && !type.startsWith("mininetty.kit.")
                && !type.startsWith("mininetty.coach.trace.")
                && !type.startsWith("mininetty.todo.");
    }

    static String describe(StackTraceElement frame) {
        return frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
    }

    /** Names the nearest line in each file, so that a wait deep inside a promise still shows who began it. */
    static String positionOf(Thread thread, StackTraceElement[] stack) {
        StringJoiner frames = new StringJoiner(" from ").setEmptyValue("the JDK");
        Set<String> files = new HashSet<>();
        for (StackTraceElement frame : stack) {
            if (isOurs(frame) && files.size() < MOST_FILES_SHOWN && files.add(fileOf(frame))) {
                frames.add(describe(frame));
            }
        }
        return "\"" + thread.getName() + "\" is in " + frames;
    }

    /** The promises pass a wait from class to class, and count as one file. */
    private static String fileOf(StackTraceElement frame) {
        String file = String.valueOf(frame.getFileName());
        return file.endsWith("Promise.java") ? "Promise.java" : file;
    }
}
