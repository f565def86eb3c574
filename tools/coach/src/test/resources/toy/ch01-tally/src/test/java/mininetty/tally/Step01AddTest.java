package mininetty.tally;

import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Contract;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.1", title = "Add up")
class Step01AddTest {
    @Test
    @DisplayName("the total is the sum")
    @Contract("T1")
    void totalIsTheSum() {
        Tally tally = new Tally();
        tally.add(2);
        tally.add(3);
        assertThat(tally.total()).as("the total").isEqualTo(5);
    }
}
