package mininetty.coach.trace;

import mininetty.kit.TestObserver;
import org.jspecify.annotations.Nullable;

/** What woven code calls. Only {@link Weaver} refers to these methods. */
public final class Hooks {
    private Hooks() {}

    public static void enter(
            @Nullable Object self,
            @Nullable Object argument,
            String type,
            String method,
            boolean framework,
            boolean acts) {
        recorder().enter(new Call(self, argument, type, method, framework, acts));
    }

    public static void leave() {
        recorder().leave(null);
    }

    public static Throwable leaveThrowing(Throwable thrown) {
        recorder().leave(thrown);
        return thrown;
    }

    /** Stands in for the framework's own calls of {@link Runnable#run}. */
    public static void run(Runnable task) {
        recorder().enterTask(task);
        try {
            task.run();
        } finally {
            leave();
        }
    }

    private static Recorder recorder() {
        return (Recorder) TestObserver.current();
    }
}
