package mininetty.coach.source;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import mininetty.coach.source.Member.Kind;
import mininetty.coach.source.Member.Span;
import org.jspecify.annotations.Nullable;

/** Lists the members in a syntax tree. */
record MemberFinder(String text, CompilationUnitTree unit, SourcePositions positions) {
    private static final Pattern TRAILING_COMMENT = Pattern.compile("[ \\t]*//.*");
    private static final Pattern END_OF_CONSTANTS = Pattern.compile("[\\s,]*;");
    /** What may change while a method stays the same one: its types' packages, arguments and annotations. */
    private static final Pattern TYPE_DETAILS = Pattern.compile("<.*>|@\\w+(\\(\\))?|\\w+\\.(?!\\.)|\\s");

    /** Returns the members in the file's order, each class before its own. */
    List<Member> find(String owner, List<? extends Tree> trees, int bodyStart) {
        List<Member> members = new ArrayList<>();
        int from = skip(Mark.LINE, bodyStart);
        for (int i = 0; i < trees.size(); i++) {
            Tree tree = trees.get(i);
            Set<String> declares = new HashSet<>();
            Uses uses = new Uses();
            // "int a, b;" is two trees that start at the same place.
            for (; ; i++) {
                uses.scan(new TreePath(new TreePath(unit), trees.get(i)), null);
                declares.add(nameOf(trees.get(i)).replaceFirst("\\(.*", "("));
                if (i + 1 == trees.size() || start(trees.get(i + 1)) != start(tree)) {
                    break;
                }
            }
            int end = end(trees.get(i));
            // Left out: a record's components, an enum's constants, and what a syntax error has left without an end.
            if (start(tree) >= from
                    && end > start(tree)
                    && "};".indexOf(text.charAt(end - 1)) >= 0
                    && !isConstant(tree)) {
                Member member = describe(owner, tree, declares, uses.names(), from, end);
                members.add(member);
                if (tree instanceof ClassTree type) {
                    members.addAll(
                            find(member.key(), type.getMembers(), member.span().bodyStart()));
                }
            }
            from = end > from ? skip(TRAILING_COMMENT, skip(END_OF_CONSTANTS, end)) : from;
        }
        return members;
    }

    private Member describe(String owner, Tree tree, Set<String> declares, Set<String> uses, int from, int end) {
        Kind kind = tree instanceof VariableTree ? Kind.FIELD : Kind.OTHER;
        ModifiersTree modifiers = tree instanceof VariableTree field ? field.getModifiers() : null;
        int bodyStart = start(tree);
        int ownCodeStart = 0;
        if (tree instanceof ClassTree type) {
            kind = Kind.CLASS;
            modifiers = type.getModifiers();
            bodyStart = text.indexOf('{', Math.max(start(tree), end(modifiers))) + 1;
        } else if (tree instanceof MethodTree method && method.getBody() != null) {
            kind = Kind.METHOD;
            modifiers = method.getModifiers();
            bodyStart = start(method.getBody()) + 1;
            ownCodeStart = method.getBody().getStatements().stream()
                    .limit(1)
                    .filter(first -> first.toString().matches("(?s)(super|this)\\(.*"))
                    .mapToInt(this::end)
                    .sum();
        }
        boolean isPrivate = modifiers != null && modifiers.getFlags().contains(Modifier.PRIVATE);
        Span span = new Span(
                from, start(tree), bodyStart, Math.max(bodyStart, ownCodeStart), end, skip(TRAILING_COMMENT, end));
        String name = nameOf(tree).replace("<init>", owner.substring(owner.lastIndexOf('.') + 1));
        return new Member(kind, owner, name, isPrivate, declares, uses, span);
    }

    private String nameOf(Tree tree) {
        if (tree instanceof MethodTree method) {
            return method.getParameters().stream()
                    .map(parameter ->
                            TYPE_DETAILS.matcher(parameter.getType().toString()).replaceAll(""))
                    .collect(joining(",", method.getName() + "(", ")"));
        } else if (tree instanceof VariableTree field) {
            return field.getName().toString();
        }
        return tree instanceof ClassTree type
                ? type.getSimpleName().toString()
                : "{" + Integer.toHexString(tree.toString().hashCode()) + "}";
    }

    private boolean isConstant(Tree tree) {
        return tree instanceof VariableTree field && end(field.getType()) <= start(field.getType());
    }

    private int skip(Pattern pattern, int offset) {
        Matcher matcher = pattern.matcher(text).region(offset, text.length());
        return matcher.lookingAt() ? matcher.end() : offset;
    }

    int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    /** Collects the names that code refers to. It goes by spelling alone, so it works on code that does not compile. */
    private static final class Uses extends TreePathScanner<@Nullable Void, @Nullable Void> {
        private final Set<String> bare = new HashSet<>();
        private final Set<String> qualified = new HashSet<>();
        private final Set<String> locals = new HashSet<>();

        Set<String> names() {
            bare.removeAll(locals);
            bare.addAll(qualified);
            return bare;
        }

        @Override
        public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
            bare.add(tree.getName() + suffix(tree));
            return null;
        }

        @Override
        public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
            qualified.add(tree.getIdentifier() + suffix(tree));
            return super.visitMemberSelect(tree, null);
        }

        @Override
        public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
            qualified.add(tree.getName() + "(");
            return super.visitMemberReference(tree, null);
        }

        @Override
        public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
            // A name that was used before a local variable took it means a field.
            super.visitVariable(tree, null);
            if (!bare.contains(tree.getName().toString())) {
                locals.add(tree.getName().toString());
            }
            return null;
        }

        private String suffix(Tree name) {
            return getCurrentPath().getParentPath().getLeaf() instanceof MethodInvocationTree call
                            && call.getMethodSelect().equals(name)
                    ? "("
                    : "";
        }
    }
}
