package mininetty.tally;

import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "1.3", title = "Apply the rules")
class Step03RulesTest {
    @Test
    @DisplayName("a negative number is left out")
    void leavesOutNegatives() {
        Tally tally = new Tally();
        tally.add(-1);
        assertThat(tally.total()).isZero();
        assertThat(new Rejected(-1)).hasCauseInstanceOf(ArithmeticException.class);
    }
}
