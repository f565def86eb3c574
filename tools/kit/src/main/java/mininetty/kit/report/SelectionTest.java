package mininetty.kit.report;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

/**
 * Maven adds this to a run with {@code -Dstep} or {@code -Dtest}, to fail the build when they match nothing. Surefire's
 * own check cannot tell the chosen chapter from those that {@code -Pmine} builds below it.
 */
final class SelectionTest {
    @Test
    void somethingIsSelected() {
        assertFalse(MavenReport.selectionIsMistaken, "no test matches -Dstep or -Dtest");
    }
}
