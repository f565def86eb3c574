package mininetty.parity;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import mininetty.kit.Cleanup;

/** Ends Netty's loops after a test, even in an hour's quiet period, which no public method can do (D19). */
public final class AbruptStop {
    private AbruptStop() {}

    public static <G extends EventExecutorGroup> G afterTest(G group) {
        Cleanup.afterTest(() -> {
            for (EventExecutor loop : group) {
                if (loop instanceof SingleThreadEventExecutor threaded) {
                    stop(threaded);
                }
            }
        });
        return group;
    }

    @SuppressWarnings("deprecation")
    private static void stop(SingleThreadEventExecutor loop) throws ReflectiveOperationException {
        loop.shutdown();
        Class<?> type = SingleThreadEventExecutor.class;
        Lookup inside = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
        int shuttingDown = (int)
                inside.findStaticVarHandle(type, "ST_SHUTTING_DOWN", int.class).get();
        int shutDown =
                (int) inside.findStaticVarHandle(type, "ST_SHUTDOWN", int.class).get();
        inside.findVarHandle(type, "state", int.class).compareAndSet(loop, shuttingDown, shutDown);
    }
}
