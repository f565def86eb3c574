package mininetty.group;

import static mininetty.group.Ch02Fixtures.newGroup;
import static mininetty.group.Groups.assertNoTurnIsShared;
import static mininetty.group.Groups.childrenOf;
import static mininetty.group.Groups.turnsOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mininetty.kit.Contract;
import mininetty.kit.NotOnNetty;
import mininetty.kit.Race;
import mininetty.kit.Step;
import mininetty.loop.EventExecutor;
import mininetty.loop.EventExecutorGroup;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "2.2", title = "Take turns")
class Step02RoundRobinTest {
    @Test
    @DisplayName("next() goes from the first child to the last, and around again")
    @Contract("G1")
    void takesTurns() {
        EventExecutorGroup group = newGroup(3);

        assertThat(turnsOf(group::next, childrenOf(group), 7))
                .as("the indexes of the children chosen")
                .containsExactly(0, 1, 2, 0, 1, 2, 0);
    }

    @Test
    @DisplayName("each group counts its own turns")
    @Contract("G1")
    void groupsAreIndependent() {
        EventExecutorGroup busy = newGroup(3);
        EventExecutorGroup fresh = newGroup(5);

        assertThat(turnsOf(busy::next, childrenOf(busy), 2))
                .as("the indexes of the children chosen")
                .containsExactly(0, 1);
        assertThat(turnsOf(fresh::next, childrenOf(fresh), 6))
                .as("the indexes of the children chosen")
                .containsExactly(0, 1, 2, 3, 4, 0);
    }

    @Test
    @DisplayName("the chooser works for a single executor")
    @Contract("G1")
    @NotOnNetty("the chooser's classes")
    void worksForOne() {
        List<EventExecutor> children = childrenOf(newGroup(1));

        assertThat(turnsOf(new RoundRobinChooser(children, 0)::next, children, 3))
                .as("the indexes of the children chosen")
                .containsExactly(0, 0, 0);
    }

    @Test
    @DisplayName("a chooser starts after the turns that were already taken")
    @Contract("G1")
    @NotOnNetty("the chooser's starting count")
    void startsAfterTheTurnsTaken() {
        List<EventExecutor> children = childrenOf(newGroup(3));

        assertThat(turnsOf(new RoundRobinChooser(children, 4)::next, children, 3))
                .as("the indexes of the children chosen, with turnsTaken = 4")
                .containsExactly(1, 2, 0);
    }

    @Test
    @DisplayName("the order holds where an int would overflow")
    @Contract("G1")
    @NotOnNetty("the chooser's starting count")
    void survivesOverflow() {
        List<EventExecutor> children = childrenOf(newGroup(3));
        EventExecutorChooser near31 = new RoundRobinChooser(children, (1L << 31) - 2);
        EventExecutorChooser near32 = new RoundRobinChooser(children, (1L << 32) - 4);

        assertThat(turnsOf(near31::next, children, 6))
                .as("the indexes of the children chosen around turn 2^31")
                .containsExactly(0, 1, 2, 0, 1, 2);
        assertThat(turnsOf(near32::next, children, 6))
                .as("the indexes of the children chosen around turn 2^32")
                .containsExactly(0, 1, 2, 0, 1, 2);
    }

    @Test
    @DisplayName("threads that call next() at once never share a turn")
    @Contract("G1")
    @NotOnNetty("switch points for races")
    void neverSharesATurn() {
        Race.check(race -> assertNoTurnIsShared(race, 3));
    }
}
