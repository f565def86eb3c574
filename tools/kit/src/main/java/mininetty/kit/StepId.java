package mininetty.kit;

import java.util.Comparator;
import java.util.Optional;
import org.junit.platform.commons.support.AnnotationSupport;

/** The number of a step. 3.10 comes after 3.9. */
public record StepId(int chapter, int number) implements Comparable<StepId> {
    private static final Comparator<StepId> ORDER =
            Comparator.comparingInt(StepId::chapter).thenComparingInt(StepId::number);

    public static StepId parse(String text) {
        if (!text.matches("\\d{1,4}\\.\\d{1,4}")) {
            throw new IllegalArgumentException("\"" + text + "\" is not a step number such as 3.2");
        }
        int dot = text.indexOf('.');
        return new StepId(Integer.parseInt(text.substring(0, dot)), Integer.parseInt(text.substring(dot + 1)));
    }

    /** The step that a test class, or a class around it, belongs to. */
    public static Optional<StepId> of(Class<?> testClass) {
        return annotationOf(testClass).map(step -> parse(step.value()));
    }

    public static Optional<Step> annotationOf(Class<?> testClass) {
        return AnnotationSupport.findAnnotation(testClass, Step.class)
                .or(() -> Optional.ofNullable(testClass.getEnclosingClass()).flatMap(StepId::annotationOf));
    }

    @Override
    public int compareTo(StepId other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return chapter + "." + number;
    }
}
