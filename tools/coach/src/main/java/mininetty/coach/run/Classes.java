package mininetty.coach.run;

import java.nio.file.Path;

/**
 * Compiled sources.
 *
 * @param api changes only when code that uses these classes must be compiled again
 */
public record Classes(Path jar, String api) {}
