/** What Netty needs beside the code that the build derives from package {@code ours}. */
@NullMarked
package mininetty.bench.netty;

import org.jspecify.annotations.NullMarked;
