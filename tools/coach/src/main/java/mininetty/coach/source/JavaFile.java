package mininetty.coach.source;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import mininetty.coach.CoachException;

/** One Java file's text, with its imports and the methods of its named classes as the JDK's parser finds them. */
public final class JavaFile {
    public static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Parsing opens no files, so all parsers can share this, which is slow to make. */
    private static final JavaFileManager NO_FILES =
            Javac.compiler().getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    /** An import, spelled the standard way, and where it starts. */
    record Import(String statement, int start) {}

    private record SyntaxError(long position, long line, String message) {}

    private final String name;
    private final String text;
    private final List<Method> methods = new ArrayList<>();
    private final List<Import> imports = new ArrayList<>();
    private final List<SyntaxError> errors = new ArrayList<>();
    private final int packageEnd;

    private JavaFile(String name, String text, CompilationUnitTree unit, SourcePositions positions) {
        this.name = name;
        this.text = text;
        Offsets offsets = new Offsets(unit, positions);
        packageEnd = unit.getPackage() == null ? 0 : offsets.end(unit.getPackage());
        for (ImportTree tree : unit.getImports()) {
            String statement = "import " + (tree.isStatic() ? "static " : "") + tree.getQualifiedIdentifier() + ";";
            imports.add(new Import(statement, offsets.start(tree)));
        }
        collectMethods("", unit.getTypeDecls(), offsets);
    }

    /** Parses {@code text}, or throws a {@link CoachException} that gives the first syntax error. */
    public static JavaFile parse(String name, String text) {
        JavaFile file = parseDraft(name, text);
        file.requireErrorsOnlyIn(List.of());
        return file;
    }

    /** Parses work in progress, making what it can of syntax errors. */
    public static synchronized JavaFile parseDraft(String name, String text) {
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        // The parser rejects a byte-order mark. A space in its place keeps every offset right.
        List<JavaFileObject> source = List.of(Javac.source(name, text.replace(BYTE_ORDER_MARK, ' ')));
        JavacTask task =
                (JavacTask) Javac.compiler().getTask(null, NO_FILES, problems, List.of("-proc:none"), null, source);
        try {
            CompilationUnitTree unit = task.parse().iterator().next();
            JavaFile file = new JavaFile(name, text, unit, Trees.instance(task).getSourcePositions());
            problems.getDiagnostics().stream()
                    .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                    .map(error ->
                            new SyntaxError(error.getPosition(), error.getLineNumber(), error.getMessage(Locale.ROOT)))
                    .forEach(file.errors::add);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** Returns the methods and constructors that have a body, in the file's order. */
    public List<Method> methods() {
        return List.copyOf(methods);
    }

    /** Returns the one method with this signature, or throws a {@link CoachException} that says why there is none. */
    public Method method(String signature) {
        List<Method> found = methods.stream()
                .filter(method -> method.signature().equals(signature))
                .toList();
        if (found.size() != 1) {
            requireErrorsOnlyIn(List.of());
            throw new CoachException(
                    found.isEmpty()
                            ? name + " has no method " + signature + ". Give it back its name and parameter types."
                            : name + " has more than one method " + signature + ". Keep one of them.");
        }
        return found.get(0);
    }

    /** Returns the method's text from its first modifier to its closing brace, moved to the left margin. */
    public String declaration(Method method) {
        String indent = indentOf(method);
        return text.substring(method.start(), method.end())
                .lines()
                .map(line -> line.startsWith(indent) ? line.substring(indent.length()) : line)
                .collect(joining("\n"));
    }

    /** Returns the number, from 1, of the line that holds this offset. */
    public int lineOf(int offset) {
        return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }

    /** An error inside a body leaves the method's bounds certain. One elsewhere may be a brace too many or too few. */
    void requireErrorsOnlyIn(List<Method> bodies) {
        for (SyntaxError error : errors) {
            if (bodies.stream()
                    .noneMatch(body -> body.bodyStart() <= error.position() && error.position() < body.end())) {
                throw new CoachException("%s:%d has a syntax error (%s), so its methods cannot be told apart."
                        .formatted(name, error.line(), error.message()));
            }
        }
    }

    boolean hasErrors() {
        return !errors.isEmpty();
    }

    String indentOf(Method method) {
        String before = text.substring(text.lastIndexOf('\n', method.start()) + 1, method.start());
        return before.substring(0, before.length() - before.stripLeading().length());
    }

    List<Import> imports() {
        return List.copyOf(imports);
    }

    int packageEnd() {
        return packageEnd;
    }

    private void collectMethods(String owner, List<? extends Tree> members, Offsets offsets) {
        for (Tree member : members) {
            if (member instanceof ClassTree type) {
                collectMethods(owner + type.getSimpleName() + ".", type.getMembers(), offsets);
            } else if (member instanceof MethodTree method && method.getBody() != null) {
                int bodyStart = offsets.start(method.getBody()) + 1;
                List<? extends StatementTree> body = method.getBody().getStatements();
                int ownCodeStart =
                        !body.isEmpty() && callsConstructor(body.get(0)) ? offsets.end(body.get(0)) : bodyStart;
                if (offsets.end(method) > bodyStart) { // After a syntax error, a body may have no end.
                    methods.add(new Method(
                            signature(owner, method),
                            offsets.start(method),
                            bodyStart,
                            ownCodeStart,
                            offsets.end(method)));
                }
            }
        }
    }

    private static boolean callsConstructor(StatementTree statement) {
        return statement instanceof ExpressionStatementTree expression
                && expression.getExpression() instanceof MethodInvocationTree call
                && Set.of("super", "this").contains(call.getMethodSelect().toString());
    }

    private static String signature(String owner, MethodTree method) {
        String name =
                method.getReturnType() == null ? owner.substring(0, owner.length() - 1) : owner + method.getName();
        return method.getParameters().stream()
                .map(parameter -> plainName(parameter.getType()))
                .collect(joining(",", name + "(", ")"));
    }

    /** Drops what may change while the method stays the same one: package, type arguments and annotations. */
    private static String plainName(Tree type) {
        if (type instanceof ParameterizedTypeTree generic) {
            return plainName(generic.getType());
        } else if (type instanceof AnnotatedTypeTree annotated) {
            return plainName(annotated.getUnderlyingType());
        } else if (type instanceof ArrayTypeTree array) {
            return plainName(array.getType()) + "[]";
        } else if (type instanceof MemberSelectTree qualified) {
            return qualified.getIdentifier().toString();
        }
        return type.toString();
    }

    private record Offsets(CompilationUnitTree unit, SourcePositions positions) {
        int start(Tree tree) {
            return (int) positions.getStartPosition(unit, tree);
        }

        int end(Tree tree) {
            return (int) positions.getEndPosition(unit, tree);
        }
    }
}
