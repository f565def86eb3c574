package mininetty.coach.upgrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mininetty.coach.CoachException;

/** What the authors have renamed, moved and redesigned between two copies of the workshop. */
record Renames(List<Rule> rules) {
    private static final String FILE = "tools/coach/renames.txt";
    private static final Pattern RULE =
            Pattern.compile("(\\w+(?:\\.\\w+)?|in [\\w.]+: \\w+) (->(?= \\w+(?:\\.\\w+)?$)|=>(?= )|redesigned$) ?(.*)");

    record Rule(String left, String verb, String right) {}

    /**
     * What became of a class or a member.
     *
     * @param name its new name, written {@code Class} or {@code Class.member}
     * @param expression what to write where it was used, if not its new name
     */
    record Outcome(String name, Optional<String> expression, boolean redesigned) {
        String className() {
            return name.replaceFirst("\\..*", "");
        }

        String simpleName() {
            return name.substring(name.indexOf('.') + 1);
        }
    }

    /** The file only grows, so the lines that the old copy lacks are the changes since then. */
    static Renames between(Path oldRoot, Path newRoot) throws IOException {
        List<String> lines = new ArrayList<>(linesIn(newRoot));
        linesIn(oldRoot).forEach(lines::remove);
        List<Rule> rules = new ArrayList<>();
        for (String line : lines) {
            Matcher rule = RULE.matcher(line);
            if (!rule.matches()) {
                throw new CoachException(FILE + " has a line that fits none of the forms at its top: " + line);
            }
            rules.add(new Rule(rule.group(1), rule.group(2), rule.group(3)));
        }
        return new Renames(rules);
    }

    private static List<String> linesIn(Path root) throws IOException {
        return (Files.exists(root.resolve(FILE)) ? OldFile.plain(Files.readString(root.resolve(FILE))) : "")
                .lines()
                .map(line -> line.replaceFirst("#.*", "").strip().replaceAll("\\s+", " "))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** Applies the rules in order, so that a name can change more than once. */
    Outcome follow(String oldName) {
        String name = oldName;
        Optional<String> expression = Optional.empty();
        boolean redesigned = false;
        for (Rule rule : rules) {
            if ((name + ".").startsWith(rule.left + ".")) {
                boolean staysInClass = rule.left.contains(".") && !rule.right.contains(".");
                String newName = (staysInClass ? rule.left.replaceFirst("\\w+$", "") : "") + rule.right;
                switch (rule.verb) {
                    case "->" -> name = newName + name.substring(rule.left.length());
                    case "=>" -> expression = name.equals(rule.left) ? Optional.of(rule.right) : expression;
                    default -> redesigned = true;
                }
            }
        }
        return new Outcome(name, expression, redesigned);
    }
}
