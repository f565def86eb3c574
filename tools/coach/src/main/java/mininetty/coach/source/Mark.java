package mininetty.coach.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mininetty.coach.CoachException;
import org.jspecify.annotations.Nullable;

/**
 * The comment that opens a method's body and gives the method to a step: {@code // STEP 2.2: Take turns.} in the
 * reference, {@code // TODO 2.2: Take turns.} in a starter.
 *
 * @param fallback the code of {@code [until then: CODE]}, which the blank runs instead of throwing
 */
public record Mark(
        Method method, String step, String text, @Nullable String fallback) {
    private static final Pattern MARK =
            Pattern.compile("\\s*// (?:STEP|TODO) (\\d+\\.\\d+): (.*?)(?: \\[until then: (.+)])?[ \\t]*(?=\\R)");
    private static final Pattern ANY_MARK = Pattern.compile("//\\s*(?:STEP|TODO) \\d");
    private static final Pattern AUTHORS_LINE = Pattern.compile("(?m)^[ \\t]*// STEP \\d+\\.\\d+: .*\\R");

    /** Returns the marks of a file of the reference or of the starters. A misplaced or misspelled mark is an error. */
    public static List<Mark> allIn(JavaFile file) {
        List<Mark> marks = new ArrayList<>();
        List<Integer> lines = new ArrayList<>();
        for (Method method : file.methods()) {
            Matcher mark = MARK.matcher(file.text());
            if ((mark.region(method.bodyStart(), method.end()).lookingAt()
                            || mark.region(method.ownCodeStart(), method.end()).lookingAt())
                    && !mark.group(2).contains("[until")) {
                marks.add(new Mark(method, mark.group(1), mark.group(2), mark.group(3)));
                lines.add(file.lineOf(mark.start(1)));
            }
        }
        for (Matcher any = ANY_MARK.matcher(file.text()); any.find(); ) {
            int line = file.lineOf(any.start());
            if (!lines.contains(line)) {
                throw new CoachException(file.name() + ":" + line + ": a mark is one line, the first in the body of a"
                        + " named class's method, like \"// STEP 2.2: Take turns. [until then: return null;]\"");
            }
        }
        return marks;
    }

    /** Tells, without parsing, whether a file can hold marks. */
    public static boolean appearsIn(String text) {
        return ANY_MARK.matcher(text).find();
    }

    /** Returns code without the reference's marks, which are for authors. */
    public static String strip(String code) {
        return AUTHORS_LINE.matcher(code).replaceAll("");
    }
}
