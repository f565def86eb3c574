package mininetty.kit;

import java.util.Comparator;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/** Runs the steps in order, and then the tests that belong to none. */
public final class StepOrder implements ClassOrderer {
    private static final StepId LAST = new StepId(Integer.MAX_VALUE, 0);

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing((ClassDescriptor test) ->
                                StepId.of(test.getTestClass()).orElse(LAST))
                        .thenComparing(ClassDescriptor::getDisplayName));
    }
}
