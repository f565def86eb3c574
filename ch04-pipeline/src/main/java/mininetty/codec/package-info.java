/** Chapter 4: handlers that turn a stream of bytes into messages, and back. */
@NullMarked
package mininetty.codec;

import org.jspecify.annotations.NullMarked;
