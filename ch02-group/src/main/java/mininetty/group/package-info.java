/** Chapter 2: several loops that take turns, and start and end as one. */
@NullMarked
package mininetty.group;

import org.jspecify.annotations.NullMarked;
