/** The learner's commands. */
@NullMarked
package mininetty.coach.learner;

import org.jspecify.annotations.NullMarked;
