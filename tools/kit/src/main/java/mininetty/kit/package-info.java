/** What the tests are written with. It knows JDK types only, so it serves any implementation. */
@NullMarked
package mininetty.kit;

import org.jspecify.annotations.NullMarked;
