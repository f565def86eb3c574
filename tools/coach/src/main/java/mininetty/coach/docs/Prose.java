package mininetty.coach.docs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;

/** Tells from the words around a name whose name it is. */
final class Prose {
    private static final Pattern NETTY = Pattern.compile("(?<![\\w-])Netty");
    private static final Pattern OURS = Pattern.compile("(?i)\\b(our|ours|we|your|yours|here)\\b");

    private Prose() {}

    static boolean holdsText(Node node) {
        return node instanceof Paragraph || node instanceof TableCell || node instanceof Heading;
    }

    /** Returns the paragraph, table cell or heading that holds the name. */
    static Node passageOf(Code name) {
        return Stream.iterate(name, Objects::nonNull, Node::getParent)
                .filter(Prose::holdsText)
                .findFirst()
                .orElseThrow();
    }

    /** A passage is about Netty from the word "Netty" to the next "our" or the like, and so is a column headed so. */
    static boolean isAboutNetty(Code name) {
        Node passage = passageOf(name);
        StringBuilder before = new StringBuilder(passage instanceof TableCell cell ? headingOf(cell) : "");
        Page.within(passage).takeWhile(node -> !node.equals(name)).forEach(node -> before.append(Page.ownTextOf(node)));
        return lastIndexOf(NETTY, before) > lastIndexOf(OURS, before);
    }

    private static String headingOf(TableCell cell) {
        Node table = requireNonNull(cell.getParent().getParent().getParent());
        List<Node> cells =
                Page.within(table).filter(TableCell.class::isInstance).toList();
        long column = Stream.iterate(cell.getPrevious(), Objects::nonNull, Node::getPrevious)
                .count();
        return Page.textOf(cells.get((int) column));
    }

    private static int lastIndexOf(Pattern word, CharSequence text) {
        return word.matcher(text)
                .results()
                .mapToInt(match -> match.start())
                .max()
                .orElse(-1);
    }
}
