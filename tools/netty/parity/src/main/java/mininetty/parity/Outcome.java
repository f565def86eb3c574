package mininetty.parity;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one test ended on Netty.
 *
 * @param items the contract items that it cites
 * @param predicted words of the failure that it must end in, or null if it must pass
 * @param failure why it did not pass, or null if it did
 */
record Outcome(
        String test,
        List<String> items,
        @Nullable String predicted,
        @Nullable String failure) {
    boolean isAsPredicted() {
        return predicted == null ? failure == null : failure != null && failure.contains(predicted);
    }
}
