/** The authors' commands. */
@NullMarked
package mininetty.coach.dev;

import org.jspecify.annotations.NullMarked;
