/** Server-side code that uses no framework. */
@NullMarked
package mininetty.bench.server;

import org.jspecify.annotations.NullMarked;
