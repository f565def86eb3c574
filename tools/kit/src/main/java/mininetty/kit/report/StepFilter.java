package mininetty.kit.report;

import java.util.Optional;
import mininetty.kit.Step;
import mininetty.kit.StepId;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Runs one step alone: {@code "-Dstep=3.2"}. */
public final class StepFilter implements PostDiscoveryFilter {
    static Optional<String> chosenStep() {
        return Optional.ofNullable(System.getProperty("step"));
    }

    @Override
    public FilterResult apply(TestDescriptor test) {
        return FilterResult.includedIf(chosenStep().isEmpty()
                || test.getSource()
                        .flatMap(Results::classOf)
                        .filter(StepFilter::isChosen)
                        .isPresent());
    }

    private static boolean isChosen(Class<?> type) {
        return type == SelectionTest.class
                || StepId.annotationOf(type).map(Step::value).equals(chosenStep());
    }
}
