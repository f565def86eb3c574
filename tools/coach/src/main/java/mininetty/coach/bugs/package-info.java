/** Tests the tests: they must catch each classic bug, and accept each other right answer. */
@NullMarked
package mininetty.coach.bugs;

import org.jspecify.annotations.NullMarked;
