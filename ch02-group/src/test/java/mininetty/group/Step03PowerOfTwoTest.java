package mininetty.group;

import static mininetty.group.Ch02Fixtures.newGroup;
import static mininetty.group.Groups.assertNoTurnIsShared;
import static mininetty.group.Groups.childrenOf;
import static mininetty.group.Groups.turnsOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "2.3", title = "Take turns with a mask")
class Step03PowerOfTwoTest {
    @Test
    @DisplayName("a group of four takes turns like any other")
    @Contract("G1")
    void takesTurns() {
        EventExecutorGroup group = newGroup(4);

        assertThat(turnsOf(group::next, childrenOf(group), 9))
                .as("the indexes of the children chosen")
                .containsExactly(0, 1, 2, 3, 0, 1, 2, 3, 0);
    }

    @Test
    @DisplayName("every child gets its turn, whatever the size of the group")
    @Contract("G1")
    void usesEveryChild() {
        for (int size = 1; size <= 8; size++) {
            EventExecutorGroup group = newGroup(size);
            List<EventExecutor> children = childrenOf(group);

            assertThat(turnsOf(group::next, children, 2 * size))
                    .as("the indexes of the children chosen in two rounds of a group of %d", size)
                    .isEqualTo(IntStream.range(0, 2 * size)
                            .mapToObj(turn -> turn % children.size())
                            .toList());
        }
    }

    @Test
    @DisplayName("of() picks the mask for 1, 2, 4, 8, ... and for no other size")
    @Contract("G1")
    @NotOnNetty("the chooser's classes")
    void picksTheRightChooser() {
        EventExecutor child = childrenOf(newGroup(1)).get(0);

        List<Integer> masked = IntStream.rangeClosed(1, 70)
                .filter(size ->
                        EventExecutorChooser.of(Collections.nCopies(size, child), 0) instanceof PowerOfTwoChooser)
                .boxed()
                .toList();

        assertThat(masked).as("the sizes that get a PowerOfTwoChooser").containsExactly(1, 2, 4, 8, 16, 32, 64);
    }

    @Test
    @DisplayName("of() hands the turns already taken to either chooser")
    @Contract("G1")
    @NotOnNetty("the chooser's starting count")
    void passesTheCountOn() {
        List<EventExecutor> three = childrenOf(newGroup(3));
        List<EventExecutor> four = childrenOf(newGroup(4));

        assertThat(turnsOf(EventExecutorChooser.of(three, 2)::next, three, 3))
                .as("the indexes of the children chosen")
                .containsExactly(2, 0, 1);
        assertThat(turnsOf(EventExecutorChooser.of(four, 2)::next, four, 3))
                .as("the indexes of the children chosen")
                .containsExactly(2, 3, 0);
    }

    @Test
    @DisplayName("the order holds where an int counter turns negative")
    @Contract("G1")
    @NotOnNetty("the chooser's starting count")
    void survivesOverflow() {
        List<EventExecutor> children = childrenOf(newGroup(4));
        EventExecutorChooser chooser = new PowerOfTwoChooser(children, (1L << 31) - 4);

        assertThat(turnsOf(chooser::next, children, 8))
                .as("the indexes of the children chosen around turn 2^31")
                .containsExactly(0, 1, 2, 3, 0, 1, 2, 3);
    }

    @Test
    @DisplayName("threads that call next() at once never share a turn")
    @Contract("G1")
    @NotOnNetty("switch points for races")
    void neverSharesATurn() {
        Race.check(race -> assertNoTurnIsShared(race, 4));
    }
}
