/** The one runner: compiles in this JVM, and runs tests in worker JVMs that can be killed. */
@NullMarked
package mininetty.coach.run;

import org.jspecify.annotations.NullMarked;
