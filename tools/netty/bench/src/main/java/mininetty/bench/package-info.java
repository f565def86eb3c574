/** The benchmark's command line, rows and table. The method is in docs/performance.md. */
@NullMarked
package mininetty.bench;

import org.jspecify.annotations.NullMarked;
