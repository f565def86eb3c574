/** Checks the lessons and the manual against the code. */
@NullMarked
package mininetty.coach.docs;

import org.jspecify.annotations.NullMarked;
