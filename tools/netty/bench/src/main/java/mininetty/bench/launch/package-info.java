/** Starts the contenders' JVMs. */
@NullMarked
package mininetty.bench.launch;

import org.jspecify.annotations.NullMarked;
