package mininetty.coach.run;

import java.time.Duration;

/**
 * The caps on a worker JVM. The kit ends a hanging test long before these do; they are for code that it cannot stop.
 *
 * @param stepTime after this long on one step's tests, the JVM is killed
 * @param heap as for {@code -Xmx}, such as {@code 256m}
 * @param outputBytes how much of what one step prints is kept
 */
public record Limits(Duration stepTime, String heap, int outputBytes) {
    public static final Limits DEFAULT = new Limits(Duration.ofSeconds(90), Surefire.heap(), 16 * 1024);
}
