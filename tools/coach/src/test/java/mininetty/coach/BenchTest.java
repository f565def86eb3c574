package mininetty.coach;

import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The benchmark itself is tested in tools/netty/bench. */
class BenchTest extends ToyTest {
    @Test
    @DisplayName("bench --mine names the first step that is still blank, and builds nothing")
    void missingStepIsNamed() {
        toy.coach("bench", "--mine", "--rounds", "1")
                .exits(1)
                .says("needs step 1.1")
                .neverSays("Building");
    }
}
