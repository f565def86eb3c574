/** Java sources as text: finding a step's methods, blanking, replacing and comparing them. */
@NullMarked
package mininetty.coach.source;

import org.jspecify.annotations.NullMarked;
