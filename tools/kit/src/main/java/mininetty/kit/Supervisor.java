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

/** The JUnit extension behind {@link Step} and {@link Supervised}: hands every part of a test to its {@link Trial}. */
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
        return context.getTestMethod().isPresent() ? trialOf(context).run(invocation) : invocation.proceed();
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        trialOf(context).run(invocation);
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        trialOf(context).run(invocation);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        trialOf(context).run(invocation);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        trialOf(context).runCleanup(invocation);
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        trialOf(context).close();
    }

    private static Trial trialOf(ExtensionContext context) {
        return context.getStore(NAMESPACE).computeIfAbsent(context.getUniqueId(), id -> start(context), Trial.class);
    }

    private static Trial start(ExtensionContext context) {
        int seconds = AnnotationSupport.findAnnotation(context.getTestMethod(), Supervised.class)
                .or(() -> AnnotationSupport.findAnnotation(context.getTestClass(), Supervised.class))
                .map(Supervised::seconds)
                .orElse(0);
        Optional<StepId> step = StepId.of(context.getRequiredTestClass());
        return Trial.start(step.orElse(null), seconds);
    }
}
