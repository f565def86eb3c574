/** Carries a learner's work from an older copy of the workshop into this one. */
@NullMarked
package mininetty.coach.upgrade;

import org.jspecify.annotations.NullMarked;
