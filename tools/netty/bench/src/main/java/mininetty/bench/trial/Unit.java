package mininetty.bench.trial;

/** What a figure counts. */
public enum Unit {
    THOUSANDS_PER_SECOND("k/s"),
    MILLISECONDS("ms"),
    NANOSECONDS("ns"),
    BYTES("B");

    private final String symbol;

    Unit(String symbol) {
        this.symbol = symbol;
    }

    /** Returns how many times better the figure is than the baseline. */
    public double advantage(double figure, double baseline) {
        return this == THOUSANDS_PER_SECOND ? figure / baseline : baseline / figure;
    }

    @Override
    public String toString() {
        return symbol;
    }
}
