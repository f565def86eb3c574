package mininetty.kit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Marks the tests of one step, and runs them {@link Supervised}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith(Supervisor.class)
public @interface Step {
    /** The number, such as "3.2". */
    String value();

    /** The rest of the heading in the lesson. */
    String title();
}
