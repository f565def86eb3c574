package mininetty.coach.docs;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;

/** Checks that the paths, classes and methods which a page names exist. */
final class Names {
    /** Commands, options, numbers, HTTP and the like, which are set as code but are not Java. */
    private static final Pattern NOT_JAVA = Pattern.compile("(?s)[^A-Za-z@!].*|[^(]*[\\s/\\\\:=*-].*");

    private static final List<String> COMMON_WORDS = List.of("TODO", "curl", "git", "javac", "mvn", "nc", "telnet");
    private static final Pattern STRING = Pattern.compile("\"[^\"]*\"");
    private static final Pattern DOTTED_NAME = Pattern.compile("\\b[A-Za-z]\\w*(?:[.#][A-Za-z]\\w*)*");

    private final Page page;
    private final Vocabulary code;
    private final FileNames files;
    private final Set<String> exempt;

    Names(Page page, Vocabulary code, FileNames files) {
        this.page = page;
        this.code = code;
        this.files = files;
        this.exempt = page.all(HtmlBlock.class).stream()
                .flatMap(html -> Page.directive(html, "not ours").stream())
                .flatMap(names -> Arrays.stream(names.split("\\s+", -1)))
                .collect(toSet());
    }

    List<String> problems() {
        List<String> problems = new ArrayList<>();
        for (Code span : page.all(Code.class)) {
            if (!exempt.contains(span.getLiteral()) && !Prose.isAboutNetty(span)) {
                Stream<String> faults =
                        files.namedIn(span.getLiteral()).findAny().isPresent()
                                ? missingPaths(span.getLiteral())
                                : missingNames(span);
                faults.forEach(fault -> problems.add(page.problem(span, fault)));
            }
        }
        for (FencedCodeBlock block : page.all(FencedCodeBlock.class)) {
            missingPaths(block.getLiteral()).forEach(fault -> problems.add(page.problem(block, fault)));
        }
        return problems;
    }

    private Stream<String> missingPaths(String text) {
        return files.namedIn(text)
                .filter(path -> !files.exists(path) && !exempt.contains(path))
                .map(path -> "there is no file or folder " + path);
    }

    private Stream<String> missingNames(Code span) {
        String text = STRING.matcher(span.getLiteral()).replaceAll("");
        if (NOT_JAVA.matcher(text).matches()) {
            return Stream.empty();
        }
        List<String> owners = classesToWriteIn(span);
        if (!owners.isEmpty() && text.matches("[a-z]\\w*")) {
            return owners.stream().anyMatch(owner -> code.declaresWithin(owner, text))
                    ? Stream.empty()
                    : Stream.of("there is no method " + text + " in " + String.join(" or ", owners));
        }
        return DOTTED_NAME
                .matcher(text)
                .results()
                .filter(name -> !isPlaceholder(name, text))
                .map(MatchResult::group)
                .filter(name -> !exempt.contains(name) && !exists(name))
                .map(name -> "neither our code nor the JDK has " + name);
    }

    /** A lesson's "Write" paragraph names methods, and links the files that hold them. */
    private static List<String> classesToWriteIn(Code span) {
        Node passage = Prose.passageOf(span);
        return Page.within(passage)
                .filter(node -> Page.textOf(passage).startsWith("Write "))
                .flatMap(node -> node instanceof Link link ? Stream.of(link.getDestination()) : Stream.empty())
                .filter(target -> target.endsWith(".java"))
                .map(target -> target.replaceAll(".*/|\\.java", ""))
                .toList();
    }

    /** True for a name that the writer made up: a single letter, or a variable among a call's arguments. */
    private static boolean isPlaceholder(MatchResult name, String text) {
        boolean argument = text.lastIndexOf('(', name.start()) >= 0 && !text.startsWith("(", name.end());
        return name.group().length() == 1 || (argument && name.group().matches("[a-z]\\w*"));
    }

    private boolean exists(String name) {
        // Tests quote many method names, so a string does not vouch for anything in camel case.
        if (COMMON_WORDS.contains(name)
                || code.isPackage(name)
                || (code.quotes(name) && !name.matches("\\w*[a-z][A-Z0-9]\\w*"))) {
            return true;
        }
        String[] parts = name.split("[.#]", -1);
        int first = firstToCheck(parts);
        for (int i = first; i < parts.length; i++) {
            boolean member = i > first && code.isType(parts[i - 1]);
            if (!SourceVersion.isKeyword(parts[i])
                    && !(member ? code.hasMember(parts[i - 1], parts[i]) : code.knows(parts[i]))) {
                return false;
            }
        }
        return true;
    }

    /** Skips a package, or a variable of the writer's choice. */
    private int firstToCheck(String[] parts) {
        int first = 0;
        while (first < parts.length - 1 && code.isPackage(String.join(".", Arrays.copyOf(parts, first + 1)))) {
            first++;
        }
        return first == 0 && parts.length > 1 && Character.isLowerCase(parts[0].charAt(0)) ? 1 : first;
    }
}
