package mininetty.kit;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.function.Executable;

/**
 * Runs a few actions on two or three threads, once for each way to interleave them, so that a race fails every time.
 *
 * <pre>{@code
 * Race.check(race -> {
 *     Counter counter = new Counter();
 *     race.thread("first caller", counter::increment);
 *     race.thread("second caller", counter::increment);
 *     race.run();
 *     assertThat(counter.get()).isEqualTo(2);
 * });
 * }</pre>
 *
 * <p>Only one of these threads runs at a time, and {@link SwitchPoints} says where another may take over. So a race
 * inside one call to the JDK is not found, and neither is a missing {@code volatile}.
 */
public final class Race {
    /** How often, in one run, a thread is stopped although it could go on. */
    private static final int MOST_PREEMPTIONS = 2;

    /** Code that spins has interleavings without number. Those with the fewest preemptions are tried first. */
    private static final int MOST_RUNS = 1000;

    /** A lambda that captures nothing, not even {@code this}: it runs on copies of the classes. */
    public interface Scenario extends Serializable {
        void play(Race race) throws Exception;
    }

    /** The threads that take the first steps of a run. */
    private record Plan(List<Integer> turns, int preemptions) {}

    private final Scheduler scheduler;

    private Race(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Plays the scenario until it fails or no interleaving is left. A failure shows the interleaving as a table. */
    public static void check(Scenario scenario) {
        RunningTest test = RunningTest.required();
        Method body = copyOf(scenario);
        Deque<Plan> plans = new ArrayDeque<>(List.of(new Plan(List.of(), 0)));
        for (int runs = 0; runs < MOST_RUNS && !plans.isEmpty(); runs++) {
            Plan plan = plans.removeFirst();
            Scheduler scheduler = new Scheduler(plan.turns());
            test.recorders.clear();
            test.race = scheduler;
            play(body, new Race(scheduler));
            if (scheduler.turns().isEmpty()) {
                throw new IllegalStateException("The scenario must add its threads and call run()");
            }
            addVariations(plan, scheduler.turns(), plans);
        }
        test.race = null;
    }

    /** Adds a thread. Its name heads its column. */
    public void thread(String name, Executable action) {
        scheduler.add(name, action);
    }

    /** Runs the threads to their ends. One that throws fails the test. */
    public void run() {
        scheduler.run();
    }

    /** Plans each run that follows this one for a while, and then gives the turn to another thread. */
    private static void addVariations(Plan plan, List<Scheduler.Turn> turns, Deque<Plan> plans) {
        for (int i = plan.turns().size(); i < turns.size() && plans.size() < MOST_RUNS; i++) {
            Scheduler.Turn turn = turns.get(i);
            boolean preempts = i > 0 && turn.ready().contains(turns.get(i - 1).thread());
            // The first preemption is tried everywhere, and a later one only where it would reorder a conflict.
            if (preempts
                    && plan.preemptions() > 0
                    && (plan.preemptions() == MOST_PREEMPTIONS || !turn.conflictsIn(turns.subList(i, turns.size())))) {
                continue;
            }
            for (int other : turn.ready()) {
                if (other == turn.thread()) {
                    continue;
                }
                List<Integer> start = new ArrayList<>();
                turns.subList(0, i).forEach(earlier -> start.add(earlier.thread()));
                start.add(other);
                if (preempts) {
                    plans.addLast(new Plan(start, plan.preemptions() + 1));
                } else {
                    plans.addFirst(new Plan(start, plan.preemptions()));
                }
            }
        }
    }

    /** Finds the lambda's method among the classes that have switch points. */
    private static Method copyOf(Scenario scenario) {
        try {
            Method describe = scenario.getClass().getDeclaredMethod("writeReplace");
            describe.setAccessible(true);
            SerializedLambda lambda = (SerializedLambda) describe.invoke(scenario);
            if (lambda.getCapturedArgCount() > 0) {
                throw new IllegalArgumentException("A scenario must make all that it uses, and capture nothing");
            }
            Method body = SwitchPointLoader.copying(scenario.getClass().getClassLoader())
                    .loadClass(lambda.getImplClass().replace('/', '.'))
                    .getDeclaredMethod(lambda.getImplMethodName(), Race.class);
            body.setAccessible(true);
            return body;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("A scenario must be a lambda", e);
        }
    }

    private static void play(Method body, Race race) {
        try {
            body.invoke(null, race);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new AssertionError("The test threw " + e.getCause(), e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
