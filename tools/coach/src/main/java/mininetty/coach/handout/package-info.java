/** Packs the workshop without its solutions. */
@NullMarked
package mininetty.coach.handout;

import org.jspecify.annotations.NullMarked;
