package mininetty.tally;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Adds up numbers. */
public class Tally {
    private final List<Integer> numbers = new ArrayList<>();

    /** Counts one number in. */
    public void add(int number) {
        // STEP 1.1: Keep the number.
        if (Rules.allows(number)) {
            numbers.add(number);
        }
    }

    public void add(List<Integer> more) {
        more.forEach(this::add);
    }

    public int total() {
        // STEP 1.1: Add them up.
        return numbers.stream().mapToInt(Integer::intValue).sum();
    }

    public int largest() {
        // STEP 1.2: Find the largest.
        return Collections.max(numbers);
    }

    static final class Rules {
        static boolean allows(int number) {
            // STEP 1.3: Leave out negative numbers. [until then: return true;]
            return number >= 0;
        }
    }
}
