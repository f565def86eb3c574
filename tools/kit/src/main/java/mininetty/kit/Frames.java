package mininetty.kit;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** Finds the lines of a stack trace that matter to a learner. */
public final class Frames {
    private Frames() {}

    /** The framework or a test, but not the tools. */
    public static boolean isOurs(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("mininetty.")
                && !type.startsWith("mininetty.kit.")
                && !type.startsWith("mininetty.coach.trace.")
                && !type.startsWith("mininetty.todo.");
    }

    static String describe(StackTraceElement frame) {
        return frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
    }

    static String positionOf(Thread thread, StackTraceElement[] stack) {
        String frames = Arrays.stream(stack)
                .filter(Frames::isOurs)
                .limit(2)
                .map(Frames::describe)
                .collect(joining(" from "));
        return "\"" + thread.getName() + "\" is in " + (frames.isEmpty() ? "the JDK" : frames);
    }
}
