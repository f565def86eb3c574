package mininetty.bench.trial;

import java.time.Duration;

/**
 * How long to measure.
 *
 * @param rounds the rounds of a cheap trial
 * @param slowRounds the rounds of a trial that needs seconds in a fresh JVM for each
 */
public record Timing(int rounds, int slowRounds, Duration round, Duration longestWarmUp) {}
