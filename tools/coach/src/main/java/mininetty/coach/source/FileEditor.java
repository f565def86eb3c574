package mininetty.coach.source;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import mininetty.coach.source.JavaFile.Import;

/** Replaces whole methods in a file and adds imports. Every other character stays as it was. */
public final class FileEditor {
    private record Edit(int start, int end, String replacement) {}

    private final JavaFile file;
    private final String newline;
    private final List<Edit> edits = new ArrayList<>();
    private final Set<String> wantedImports = new TreeSet<>();

    FileEditor(JavaFile file) {
        this.file = file;
        this.newline = file.text().contains("\r\n") ? "\r\n" : "\n";
    }

    /**
     * Returns {@code file}'s text with {@code donor}'s version of these methods, and the imports that they use. The
     * methods that go may have syntax errors, so long as it is certain where they end.
     */
    public static String transplant(JavaFile donor, Collection<String> signatures, JavaFile file) {
        file.requireErrorsOnlyIn(signatures.stream().map(file::method).toList());
        if (file.hasErrors()) {
            // A broken body may have swallowed the methods after it.
            donor.methods().forEach(method -> file.method(method.signature()));
        }
        FileEditor editor = new FileEditor(file);
        for (String signature : signatures) {
            String declaration = donor.declaration(donor.method(signature));
            editor.replace(file.method(signature), declaration);
            // An IDE drops the imports that a blank method does not use yet.
            donor.imports().stream()
                    .map(Import::statement)
                    .filter(statement -> uses(declaration, statement))
                    .forEach(editor::addImport);
        }
        String edited = editor.text();
        if (file.hasErrors() && JavaFile.parseDraft(file.name(), edited).hasErrors()) {
            file.requireErrorsOnlyIn(List.of());
        }
        return edited;
    }

    /** Replaces a method by a declaration that is written at the left margin. */
    void replace(Method method, String declaration) {
        String indent = file.indentOf(method);
        String indented = declaration
                .lines()
                .map(line -> line.isEmpty() ? line : indent + line)
                .collect(joining(newline));
        edits.add(new Edit(method.start(), method.end(), indented.stripLeading()));
    }

    void addImport(String statement) {
        if (file.imports().stream().noneMatch(present -> present.statement().equals(statement))) {
            wantedImports.add(statement);
        }
    }

    /** Returns the edited text. */
    String text() {
        List<Edit> all = new ArrayList<>(edits);
        addImports(all, true);
        addImports(all, false);
        all.sort(comparingInt(Edit::start));
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Edit edit : all) {
            result.append(file.text(), copied, edit.start()).append(edit.replacement());
            copied = edit.end();
        }
        return result.append(file.text(), copied, file.text().length()).toString();
    }

    /** Keeps the usual order: a sorted block of static imports, then a sorted block of the others. */
    private void addImports(List<Edit> all, boolean statics) {
        List<Import> block = file.imports().stream()
                .filter(present -> isStatic(present.statement()) == statics)
                .toList();
        List<String> wanted = wantedImports.stream()
                .filter(statement -> isStatic(statement) == statics)
                .toList();
        if (block.isEmpty() && !wanted.isEmpty()) {
            all.add(insertion(file.packageEnd(), newline + newline + String.join(newline, wanted)));
            return;
        }
        for (String statement : wanted) {
            all.add(block.stream()
                    .filter(present -> present.statement().compareTo(statement) > 0)
                    .findFirst()
                    .map(next -> insertion(next.start(), statement + newline))
                    .orElseGet(() -> insertion(endOf(block.get(block.size() - 1)), newline + statement)));
        }
    }

    private int endOf(Import present) {
        return file.text().indexOf(';', present.start()) + 1;
    }

    private static Edit insertion(int position, String text) {
        return new Edit(position, position, text);
    }

    private static boolean isStatic(String statement) {
        return statement.startsWith("import static ");
    }

    private static boolean uses(String code, String importStatement) {
        String name = importStatement.substring(importStatement.lastIndexOf('.') + 1, importStatement.length() - 1);
        return name.equals("*")
                || Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                        .matcher(code)
                        .find();
    }
}
