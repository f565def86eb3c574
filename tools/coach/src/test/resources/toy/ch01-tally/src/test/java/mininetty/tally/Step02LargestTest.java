package mininetty.tally;

import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.2", title = "Find the largest")
class Step02LargestTest {
    @Test
    @DisplayName("the largest need not be the last")
    void findsTheLargest() {
        Tally tally = new Tally();
        tally.add(9);
        tally.add(3);
        assertThat(tally.largest()).as("the largest").isEqualTo(9);
    }
}
