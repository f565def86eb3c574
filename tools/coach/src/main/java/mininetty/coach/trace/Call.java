package mininetty.coach.trace;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A call of a woven method. Nothing here runs the code under test, not even its {@code toString}.
 *
 * @param argument the first one, if it is an object
 * @param type the simple name of the declaring class
 * @param framework false for the tests' own code
 * @param acts false for a getter, a constructor, a static helper and the like
 */
record Call(
        @Nullable Object self, @Nullable Object argument, String type, String method, boolean framework, boolean acts) {

    /** True for a loop's {@code execute}. A group's only passes the task on. */
    boolean handsOverTask() {
        return method.equals("execute")
                && argument instanceof Runnable
                && self != null
                && Arrays.stream(self.getClass().getMethods())
                        .anyMatch(other -> other.getName().equals("inEventLoop"));
    }

    /** Names the object's own class, which tells a listener from a connection where the declaring class does not. */
    String label() {
        String details = argument instanceof Enum<?> constant ? "(" + constant.name() + ")" : "";
        return (self == null ? type : nameOf(self.getClass())) + "." + method + details;
    }

    private static String nameOf(Class<?> type) {
        if (type.isAnonymousClass() || type.isSynthetic()) {
            Class<?>[] interfaces = type.getInterfaces();
            return nameOf(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
        }
        return type.getSimpleName();
    }
}
