package mininetty.faults;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Inside the server: answers each name on standard input with that figure. */
final class Probe {
    static final String PREFIX = "figure ";

    private static final Map<String, LongAdder> COUNTERS = new ConcurrentHashMap<>();

    private Probe() {}

    static void count(String name) {
        counter(name).increment();
    }

    static LongAdder counter(String name) {
        return COUNTERS.computeIfAbsent(name, unused -> new LongAdder());
    }

    /** Ends the JVM when the input ends, so that no server outlives a test run that was killed. */
    static void start() {
        Thread thread = new Thread(
                () -> {
                    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                            .lines()
                            .forEach(name -> System.out.println(PREFIX + measure(name)));
                    System.exit(0);
                },
                "probe");
        thread.setDaemon(true);
        thread.start();
    }

    private static long measure(String name) {
        return switch (name) {
            case "heap" -> liveHeap();
            case "threads" -> ManagementFactory.getThreadMXBean().getThreadCount();
            case "descriptors" ->
                ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
            case "loopCpu" -> {
                ThreadMXBean threads = ManagementFactory.getThreadMXBean();
                yield Arrays.stream(loopIds()).map(threads::getThreadCpuTime).sum();
            }
            case "loopAllocation" -> {
                var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
                yield Arrays.stream(threads.getThreadAllocatedBytes(loopIds())).sum();
            }
            default -> counter(name).sum();
        };
    }

    private static long liveHeap() {
        System.gc();
        // As the collection left it, since the loops go on allocating.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    private static long[] loopIds() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("nio-"))
                .mapToLong(Thread::getId)
                .toArray();
    }
}
