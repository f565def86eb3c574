package mininetty.bench;

import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * The median of the rounds' ratios, and its spread: the sign test's 90% confidence interval. That leaves out the most
 * extreme rounds, and narrows as rounds are added. With fewer than five rounds it has no ends, so they are NaN.
 */
record Ratio(double median, double low, double high) {
    static Ratio of(double[] sorted) {
        double median = new Median().evaluate(sorted);
        // Each round falls below the true median with a chance of one half.
        int rank = new BinomialDistribution(sorted.length, 0.5).inverseCumulativeProbability(0.05);
        return rank == 0
                ? new Ratio(median, Double.NaN, Double.NaN)
                : new Ratio(median, sorted[rank - 1], sorted[sorted.length - rank]);
    }
}
