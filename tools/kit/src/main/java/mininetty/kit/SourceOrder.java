package mininetty.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/** Runs a class's tests from top to bottom, so that the first failure is the simplest one. */
public final class SourceOrder implements MethodOrderer {
    @Override
    public void orderMethods(MethodOrdererContext context) {
        // Reflection has no order, but javac writes the names, each after its length, in the order of the source.
        String classFile = classFileOf(context.getTestClass());
        context.getMethodDescriptors().sort(Comparator.comparingInt(test -> {
            String name = test.getMethod().getName();
            return classFile.indexOf((char) name.length() + name);
        }));
    }

    private static String classFileOf(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return new String(requireNonNull(in, type.getName()).readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
