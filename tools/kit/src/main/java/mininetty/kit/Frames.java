package mininetty.kit;

import java.util.Arrays;
import java.util.Optional;

/** Finds the lines of a stack trace that matter to a learner. */
final class Frames {
    private Frames() {}

    /** The framework or a test, but not the tools. */
    static boolean isOurs(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("mininetty.") && !type.startsWith("mininetty.kit.") && !type.startsWith("mininetty.todo.");
    }

    static Optional<StackTraceElement> innermost(StackTraceElement[] stack) {
        return Arrays.stream(stack).filter(Frames::isOurs).findFirst();
    }

    static String describe(StackTraceElement frame) {
        return frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
    }

    static String positionOf(Thread thread) {
        return "\"" + thread.getName() + "\" is in "
                + innermost(thread.getStackTrace()).map(Frames::describe).orElse("the JDK");
    }
}
