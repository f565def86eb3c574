/** Chapter 5: puts loops, channels and handlers together into servers and clients. */
@NullMarked
package mininetty.bootstrap;

import org.jspecify.annotations.NullMarked;
