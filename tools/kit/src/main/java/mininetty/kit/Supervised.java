package mininetty.kit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs each test on a thread of its own, and fails it with the cause when any of its threads reaches a TODO, dies or
 * logs an unexpected exception, when it hangs, and when it leaves a thread, selector or socket open.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(Supervisor.class)
public @interface Supervised {
    /** How long a test may stand still, if not 5 seconds. It may run three times as long in all. */
    int seconds() default 0;
}
