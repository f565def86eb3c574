package mininetty.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import mininetty.kit.report.Results;
import mininetty.kit.report.TestResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests that are meant to fail, in a launcher of their own. */
public final class Runs {
    private static final AtomicReference<Executable> BODY = new AtomicReference<>();

    @Step(value = "1.2", title = "Any test")
    static class AnyTest {
        @Test
        void runs() throws Throwable {
            BODY.get().execute();
        }
    }

    @Supervised(seconds = 1)
    static class ImpatientTest {
        @Test
        void runs() throws Throwable {
            BODY.get().execute();
        }
    }

    private Runs() {}

    /** Runs the body as a test of step 1.2. */
    public static TestResult test(Executable body) {
        return only(AnyTest.class, body);
    }

    /** Runs the body as a test that may take one second. */
    public static TestResult impatientTest(Executable body) {
        return only(ImpatientTest.class, body);
    }

    static List<TestResult> of(boolean keepGoing, Class<?>... classes) {
        Results results = new Results();
        LauncherFactory.create()
                .execute(
                        request()
                                .selectors(Arrays.stream(classes)
                                        .map(type -> selectClass(type))
                                        .toList())
                                .configurationParameter("mininetty.keepGoing", String.valueOf(keepGoing))
                                .build(),
                        results);
        return results.all();
    }

    public static void assertPassed(TestResult result) {
        assertThat(result.status()).as(result.message()).isEqualTo(TestResult.Status.PASSED);
    }

    /** Checks that the test failed for a cause of its own, and not by running out of time. */
    public static void assertFailed(TestResult result, String... phrases) {
        assertThat(result.status()).as(result.message()).isEqualTo(TestResult.Status.FAILED);
        assertThat(result.message()).contains(phrases);
    }

    public static void assertTimedOut(TestResult result, String... phrases) {
        assertThat(result.status()).as(result.message()).isEqualTo(TestResult.Status.TIMED_OUT);
        assertThat(result.message()).contains(phrases);
    }

    private static TestResult only(Class<?> type, Executable body) {
        BODY.set(body);
        List<TestResult> results = of(false, type);
        assertThat(results).hasSize(1);
        return results.get(0);
    }
}
