package mininetty.coach.docs;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import mininetty.coach.source.Javac;
import mininetty.coach.source.Sources;
import org.jspecify.annotations.Nullable;

/** The names in the workshop's code. Comments do not count: they go stale just as the docs do. */
final class Vocabulary {
    private record Type(Set<String> members, Set<String> methods, Set<String> supertypes) {}

    private final Jdk jdk = new Jdk();
    /** By simple name, as the docs call them. */
    private final Map<String, Type> types = new HashMap<>();

    private final Set<String> identifiers = new HashSet<>();
    private final Set<String> literals = new HashSet<>();
    private final Set<String> packages = new HashSet<>();
    private @Nullable Set<String> jdkMembers;

    void add(Sources sources) throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        sources.files().forEach((path, text) -> {
            // Code that is written against Netty would vouch for names that we no longer have.
            if (!text.contains("\nimport io.netty.")) {
                files.add(Javac.source(sources.nameOf(path), text));
            }
        });
        if (!files.isEmpty()) {
            JavacTask task = (JavacTask) Javac.compiler().getTask(Writer.nullWriter(), null, null, null, null, files);
            for (CompilationUnitTree unit : task.parse()) {
                packages.add(String.valueOf(unit.getPackageName()));
                new Collector().scan(unit, null);
            }
        }
        jdkMembers = null;
    }

    boolean isType(String name) {
        return types.containsKey(name) || jdk.hasType(name);
    }

    boolean isPackage(String name) {
        return jdk.hasPackage(name) || packages.stream().anyMatch(known -> (known + ".").startsWith(name + "."));
    }

    /** Says whether a class of this name, ours or the JDK's, has or inherits the member. */
    boolean hasMember(String type, String member) {
        return withSupertypes(type, new HashSet<>()).stream()
                .anyMatch(name -> jdk.membersOf(name).contains(member)
                        || (types.containsKey(name) && types.get(name).members.contains(member)));
    }

    /** Says whether one of our classes itself declares {@code method}, which may be given as {@code Class.method}. */
    boolean declares(String method) {
        int dot = method.indexOf('.');
        return types.entrySet().stream()
                .filter(type -> dot < 0 || type.getKey().equals(method.substring(0, dot)))
                .anyMatch(type -> type.getValue().methods.contains(method.substring(dot + 1)));
    }

    /** Says whether this class, or one nested in it, declares the member. */
    boolean declaresWithin(String name, String member) {
        Type type = types.get(name);
        return type != null
                && (type.members.contains(member)
                        || type.members.stream().anyMatch(nested -> declares(nested + "." + member)));
    }

    /** Says whether our code uses the name, or a JDK class that our code uses has it. */
    boolean knows(String name) {
        if (identifiers.contains(name) || isType(name)) {
            return true;
        }
        if (jdkMembers == null) {
            jdkMembers = identifiers.stream()
                    .filter(word -> Character.isUpperCase(word.charAt(0)))
                    .flatMap(type -> jdk.membersOf(type).stream())
                    .collect(toSet());
        }
        return jdkMembers.contains(name);
    }

    /** Says whether our code has this very string, as it has a command, a route or a system property. */
    boolean quotes(String text) {
        return literals.contains(text);
    }

    private Set<String> withSupertypes(String name, Set<String> found) {
        if (found.add(name) && types.containsKey(name)) {
            types.get(name).supertypes.forEach(supertype -> withSupertypes(supertype, found));
        }
        return found;
    }

    private final class Collector extends TreeScanner<@Nullable Void, @Nullable Void> {
        @Override
        public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
            Type type = types.computeIfAbsent(
                    tree.getSimpleName().toString(),
                    name -> new Type(new HashSet<>(), new HashSet<>(), new HashSet<>(Set.of("Object"))));
            Stream.concat(Stream.of(tree.getExtendsClause()), tree.getImplementsClause().stream())
                    .filter(Objects::nonNull)
                    .forEach(supertype ->
                            type.supertypes.add(supertype.toString().replaceAll("<.*|\\w+\\.", "")));
            tree.getMembers().forEach(member -> {
                if (member instanceof MethodTree method) {
                    type.members.add(method.getName().toString());
                    type.methods.add(method.getName().toString());
                } else if (member instanceof VariableTree field) {
                    type.members.add(field.getName().toString());
                } else if (member instanceof ClassTree nested) {
                    type.members.add(nested.getSimpleName().toString());
                }
            });
            identifiers.addAll(type.members);
            return super.visitClass(tree, null);
        }

        @Override
        public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
            identifiers.add(tree.getName().toString());
            return null;
        }

        @Override
        public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
            identifiers.add(tree.getIdentifier().toString());
            return super.visitMemberSelect(tree, null);
        }

        @Override
        public @Nullable Void visitLiteral(LiteralTree tree, @Nullable Void unused) {
            literals.add(String.valueOf(tree.getValue()));
            return null;
        }
    }
}
