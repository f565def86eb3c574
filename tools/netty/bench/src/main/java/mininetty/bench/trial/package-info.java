/** The kinds of measurement. */
@NullMarked
package mininetty.bench.trial;

import org.jspecify.annotations.NullMarked;
