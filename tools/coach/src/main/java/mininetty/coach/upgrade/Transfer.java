package mininetty.coach.upgrade;

import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mininetty.coach.source.JavaFile;
import mininetty.coach.source.Member;
import org.jspecify.annotations.Nullable;

/**
 * One piece of the learner's old code, and where it goes. It is taken whole or not at all.
 *
 * @param member a member of the old file with the new names, or null for the whole file
 * @param starter the new starter of the file that it goes to
 * @param place the starter's member that it replaces, or null if it is added
 * @param step the new step that it answers, or empty
 */
record Transfer(
        OldFile old,
        @Nullable Member member,
        JavaFile starter,
        @Nullable Member place,
        String step) {
    private static final Pattern PARAMETER = Pattern.compile("\\w+(?=\\s*[,)])");

    String path() {
        return starter.name();
    }

    /** Returns what takes the place of {@code blank}: the learner's notes, a header that fits, and their body. */
    String declaration(Member mine, Member blank, JavaFile target) {
        JavaFile source = old.renamed();
        String header = headerOf(source, mine);
        String newHeader = headerOf(starter, blank);
        if (old.original(mine)
                .filter(was -> OldFile.same(headerOf(old.starter(), was), newHeader))
                .isEmpty()) {
            header = mine.kind() == Member.Kind.METHOD ? adapt(newHeader, header) : newHeader;
        }
        StringBuilder code = new StringBuilder();
        old.notesOn(mine).stream()
                .filter(note -> !target.withComments(target.member(blank.key())).contains(note))
                .forEach(note -> code.append("// ").append(note).append('\n'));
        // A blank that is left in the code must name the step by its new number.
        String body =
                source.atMargin(mine, mine.span().ownCodeStart(), mine.span().end());
        return code
                + header
                + body.replaceAll("(todo(?:Later)?\\(\"|// TODO )\\d+\\.\\d+", step.isEmpty() ? "$0" : "$1" + step);
    }

    private static String headerOf(JavaFile file, Member member) {
        return file.atMargin(member, member.span().start(), member.span().ownCodeStart());
    }

    /** Gives a new header what the old body relies on: its parameters' names, and its lock. */
    private static String adapt(String newHeader, String oldHeader) {
        List<String> names =
                PARAMETER.matcher(oldHeader).results().map(MatchResult::group).toList();
        Iterator<String> name = names.iterator();
        Matcher parameters = PARAMETER.matcher(newHeader);
        String header =
                parameters.results().count() == names.size() ? parameters.replaceAll(any -> name.next()) : newHeader;
        return oldHeader.matches("(?s).*\\bsynchronized\\b.*") && !header.contains("synchronized ")
                ? header.replaceFirst("(?m)^(?!@)((?:public|protected|private) )?", "$1synchronized ")
                : header;
    }
}
