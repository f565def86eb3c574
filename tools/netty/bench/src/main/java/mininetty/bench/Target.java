package mininetty.bench;

/**
 * How many times better the reference means to be. NaN is no target.
 *
 * @param keepsP99 whether its p99 must also be no worse than that of Netty NIO
 */
record Target(double overNio, double overEpoll, boolean keepsP99) {
    static final Target NONE = of(Double.NaN);
    /** For work where the kernel is the limit. */
    static final Target PARITY = new Target(1, Double.NaN, true);

    static Target of(double overNio) {
        return new Target(overNio, Double.NaN, false);
    }
}
