package mininetty.coach.docs;

import static java.util.stream.Collectors.toSet;

import java.lang.reflect.Member;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The public classes of {@code java.base}, by simple name. */
final class Jdk {
    private static final Module BASE = Object.class.getModule();

    private final List<String> packages =
            BASE.getPackages().stream().filter(BASE::isExported).toList();
    private final Map<String, List<Class<?>>> types = new HashMap<>();

    boolean hasPackage(String name) {
        return packages.stream().anyMatch(known -> (known + ".").startsWith(name + "."));
    }

    boolean hasType(String name) {
        return !typesNamed(name).isEmpty();
    }

    Set<String> membersOf(String name) {
        return typesNamed(name).stream().flatMap(Jdk::membersOf).collect(toSet());
    }

    private static Stream<String> membersOf(Class<?> type) {
        return Stream.concat(
                Stream.of(type.getMethods(), type.getFields())
                        .flatMap(Arrays::stream)
                        .map(Member::getName),
                Arrays.stream(type.getClasses()).map(Class::getSimpleName));
    }

    private List<Class<?>> typesNamed(String name) {
        return types.computeIfAbsent(
                name,
                unused -> packages.stream()
                        .<Class<?>>map(prefix -> Class.forName(BASE, prefix + "." + name))
                        .filter(Objects::nonNull)
                        .toList());
    }
}
