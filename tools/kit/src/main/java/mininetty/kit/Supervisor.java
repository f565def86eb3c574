package mininetty.kit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** The JUnit extension behind {@link Step} and {@link Supervised}: hands every part of a test to its runner. */
final class Supervisor implements InvocationInterceptor, AfterEachCallback {
    private static final Namespace NAMESPACE = Namespace.create(Supervisor.class);

    /** Field initializers already belong to the test: they may start loops and reach TODOs. */
    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public <T> T interceptTestClassConstructor(
            Invocation<T> invocation, ReflectiveInvocationContext<Constructor<T>> call, ExtensionContext context)
            throws Throwable {
        if (budgetOf(context).isSpent()) {
            throw RunBudget.skip();
        }
        return context.getTestMethod().isPresent() ? runnerOf(context).run(invocation) : invocation.proceed();
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        runnerOf(context).run(invocation);
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        runnerOf(context).run(invocation);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        runnerOf(context).run(invocation);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        TestRunner runner = runnerOf(context);
        if (runner.hasEnded()) {
            invocation.skip();
        } else {
            runner.runCleanup(invocation::proceed);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        runnerOf(context).close();
    }

    private static TestRunner runnerOf(ExtensionContext context) {
        return context.getStore(NAMESPACE)
                .computeIfAbsent(context.getUniqueId(), id -> start(context), TestRunner.class);
    }

    private static TestRunner start(ExtensionContext context) {
        int seconds = AnnotationSupport.findAnnotation(context.getTestMethod(), Supervised.class)
                .or(() -> AnnotationSupport.findAnnotation(context.getTestClass(), Supervised.class))
                .map(Supervised::seconds)
                .orElse(0);
        Optional<StepId> step = StepId.of(context.getRequiredTestClass());
        return new TestRunner(RunningTest.start(step.orElse(null), seconds), budgetOf(context));
    }

    private static RunBudget budgetOf(ExtensionContext context) {
        boolean keepGoing = context.getConfigurationParameter("mininetty.keepGoing", Boolean::parseBoolean)
                .orElse(false);
        return context.getRoot()
                .getStore(NAMESPACE)
                .computeIfAbsent(RunBudget.class, key -> new RunBudget(keepGoing), RunBudget.class);
    }
}
