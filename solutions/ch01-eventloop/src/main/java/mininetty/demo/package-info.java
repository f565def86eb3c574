/** Short programs that show each chapter at work. */
@NullMarked
package mininetty.demo;

import org.jspecify.annotations.NullMarked;
