package mininetty.coach.upgrade;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaFileObject;
import mininetty.coach.source.Javac;
import mininetty.coach.upgrade.Renames.Outcome;
import org.jspecify.annotations.Nullable;

/** Applies {@link Renames} to one old file. The compiler says what each name means, so namesakes stay as they are. */
final class Renamer extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private record Edit(int length, String replacement) {}

    private final Renames renames;
    private final JavacTask task;
    private final Trees trees;
    private final String text;
    private final Map<Integer, Edit> lastFirst = new TreeMap<>(Comparator.reverseOrder());

    private Renamer(Renames renames, JavacTask task, String text) {
        this.renames = renames;
        this.task = task;
        this.trees = Trees.instance(task);
        this.text = text;
    }

    /** Returns the files with the new names. They need not compile. */
    static Map<String, String> apply(Renames renames, Map<String, String> files) throws IOException {
        Map<String, String> renamed = new TreeMap<>(files);
        if (renames.rules().isEmpty() || files.isEmpty()) {
            return renamed;
        }
        List<JavaFileObject> sources = files.entrySet().stream()
                .map(file -> Javac.source(file.getKey(), file.getValue()))
                .toList();
        JavacTask task =
                (JavacTask) Javac.compiler().getTask(null, null, error -> {}, List.of("-proc:none"), null, sources);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        for (CompilationUnitTree unit : units) {
            renamed.computeIfPresent(unit.getSourceFile().getName(), (path, text) -> {
                Renamer renamer = new Renamer(renames, task, text);
                renamer.scan(new TreePath(unit), null);
                StringBuilder edited = new StringBuilder(text);
                renamer.lastFirst.forEach((at, edit) -> edited.replace(at, at + edit.length, edit.replacement));
                return edited.toString();
            });
        }
        return renamed;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        boolean isUse = tree instanceof IdentifierTree
                || tree instanceof MemberSelectTree
                || tree instanceof MemberReferenceTree;
        if (isUse || tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
            TreePath path = new TreePath(getCurrentPath(), tree);
            Element element = trees.getElement(path);
            if (element != null) {
                rename(
                        path,
                        element.getKind() == ElementKind.CONSTRUCTOR
                                ? requireNonNull(element.getEnclosingElement())
                                : element,
                        isUse);
            }
        }
        return super.scan(tree, null);
    }

    private void rename(TreePath path, Element element, boolean isUse) {
        String name = element.getSimpleName().toString();
        boolean isMember = element.getKind().isField() || element.getKind() == ElementKind.METHOD;
        int start = (int) trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), path.getLeaf());
        int end = (int) trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf());
        if (start < 0
                || end <= start
                || !(isMember
                        || element.getKind().isClass()
                        || element.getKind().isInterface())) {
            return;
        }
        Outcome outcome = isMember ? outcomeOfMember(element) : renames.follow(name);
        String replacement = outcome.simpleName();
        if (isUse) {
            replacement = (path.getLeaf() instanceof IdentifierTree ? inNewClass(path, name) : Optional.<String>empty())
                    .or(outcome::expression)
                    .orElse(replacement);
        }
        if (!replacement.equals(name)) {
            Matcher place = Pattern.compile("\\b" + Pattern.quote(name) + (isUse ? "\\z" : "\\b"))
                    .matcher(text);
            if (place.region(start, end).find()) {
                boolean dropsArgument = replacement.equals("nothing");
                boolean opensCall = replacement.split("\\(", -1).length > replacement.split("\\)", -1).length;
                int punctuation = opensCall || (dropsArgument && text.startsWith(",", place.end())) ? 1 : 0;
                lastFirst.put(place.start(), new Edit(name.length() + punctuation, dropsArgument ? "" : replacement));
            }
        }
    }

    /** A method also takes the new name of one that it overrides. */
    private Outcome outcomeOfMember(Element member) {
        String name = member.getSimpleName().toString();
        Element owner = requireNonNull(member.getEnclosingElement());
        return withSupertypes(owner.asType())
                .map(task.getTypes()::asElement)
                .filter(type -> type != null && (member.getKind() == ElementKind.METHOD || type.equals(owner)))
                .map(type -> renames.follow(type.getSimpleName() + "." + name))
                .filter(outcome -> outcome.expression().isPresent()
                        || !outcome.simpleName().equals(name))
                .findFirst()
                .orElse(new Outcome(name, Optional.empty(), false));
    }

    private Stream<TypeMirror> withSupertypes(TypeMirror type) {
        return Stream.concat(
                Stream.of(type), task.getTypes().directSupertypes(type).stream().flatMap(this::withSupertypes));
    }

    /** Finds a rule such as {@code in Writer: isActive => channel.isActive} for the method around a name. */
    private Optional<String> inNewClass(TreePath use, String name) {
        Optional<String> expression = Optional.empty();
        for (TreePath path = use; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof MethodTree method
                    && path.getParentPath().getLeaf() instanceof ClassTree type) {
                Outcome home = renames.follow(type.getSimpleName() + "." + method.getName());
                expression = Stream.of(home.name(), home.className())
                        .flatMap(scope -> renames.follow("in " + scope + ": " + name).expression().stream())
                        .findFirst();
            }
        }
        return expression;
    }
}
