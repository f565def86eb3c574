/** Records which thread runs what in one test, and draws it. */
@NullMarked
package mininetty.coach.trace;

import org.jspecify.annotations.NullMarked;
