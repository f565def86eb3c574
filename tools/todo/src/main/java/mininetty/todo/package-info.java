/** The blanks in the starters. */
@NullMarked
package mininetty.todo;

import org.jspecify.annotations.NullMarked;
