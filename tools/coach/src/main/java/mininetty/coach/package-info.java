/** The command line's entry point, and what all commands share. */
@NullMarked
package mininetty.coach;

import org.jspecify.annotations.NullMarked;
