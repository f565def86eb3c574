/** The code under measurement, on mini-netty. The build derives Netty's copy by changing the imports. */
@NullMarked
package mininetty.bench.ours;

import org.jspecify.annotations.NullMarked;
