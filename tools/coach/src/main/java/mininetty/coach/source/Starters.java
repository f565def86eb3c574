package mininetty.coach.source;

import java.util.function.Predicate;

/** Makes the learner's starting point from the reference, by blanking the marked methods. */
public final class Starters {
    private static final String INDENT = "    ";

    private Starters() {}

    /** Returns the reference with the chosen steps blank, and the other steps solved. */
    public static Sources blank(Sources reference, Predicate<String> steps) {
        return reference.map((path, text) -> Mark.appearsIn(text) ? blank(reference.parse(path), steps) : text);
    }

    private static String blank(JavaFile file, Predicate<String> steps) {
        FileEditor editor = new FileEditor(file);
        for (Mark mark : Mark.allIn(file)) {
            if (steps.test(mark.step())) {
                editor.replace(mark.method(), header(file, mark.method()) + "\n" + body(mark) + "}");
                editor.addImport(
                        "import static mininetty.todo.Todo." + (mark.fallback() == null ? "todo;" : "todoLater;"));
            }
        }
        return editor.text();
    }

    /** Returns all that precedes the learner's code, which includes a constructor's call of another. */
    private static String header(JavaFile file, Method method) {
        Method head = new Method(
                method.signature(), method.start(), method.bodyStart(), method.ownCodeStart(), method.ownCodeStart());
        return Mark.strip(file.declaration(head));
    }

    private static String body(Mark mark) {
        String comment = line("// TODO " + mark.step() + ": " + mark.text());
        String fallback = mark.fallback();
        if (fallback == null) {
            return comment + line("throw todo(\"" + mark.step() + "\");");
        }
        return comment
                + line("todoLater(\"" + mark.step() + "\");")
                + (fallback.equals("nothing") ? "" : line(fallback));
    }

    private static String line(String code) {
        return INDENT + code + "\n";
    }
}
