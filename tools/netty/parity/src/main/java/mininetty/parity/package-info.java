/** Ports the chapters' tests to Netty 4.1, and holds their results against the contract. */
@NullMarked
package mininetty.parity;

import org.jspecify.annotations.NullMarked;
