package mininetty.kit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The test shows a D item of the contract, which its {@link Contract} cites: it runs on Netty, and must fail there. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface FailsOnNetty {
    /** Words from the failure's message, so that a failure for another reason does not count. */
    String value();
}
