/** The workshop as it lies on disk: chapters, steps and hints. */
@NullMarked
package mininetty.coach.course;

import org.jspecify.annotations.NullMarked;
