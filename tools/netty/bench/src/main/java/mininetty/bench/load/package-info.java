/** The load generator: one thread, which checks every byte that comes back. */
@NullMarked
package mininetty.bench.load;

import org.jspecify.annotations.NullMarked;
