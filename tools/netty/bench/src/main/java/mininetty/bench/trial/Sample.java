package mininetty.bench.trial;

/**
 * One round of one contender. What a trial does not measure is NaN.
 *
 * @param cpuNanos the server's processor time per operation
 * @param generatorShare the part of the round for which the generator was busy
 * @param compilerShare the part of the round for which the server's JIT compiler was
 */
public record Sample(double figure, double p99Nanos, double cpuNanos, double generatorShare, double compilerShare) {
    /** A compiler that is busier than this has not finished warming the code up. */
    public static final double QUIET_COMPILER = 0.05;

    public static Sample of(double figure) {
        return new Sample(figure, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
}
