/** Servers that ordinary clients can talk to. */
@NullMarked
package mininetty.example;

import org.jspecify.annotations.NullMarked;
