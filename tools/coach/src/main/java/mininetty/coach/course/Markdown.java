package mininetty.coach.course;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Cuts the workshop's own pages at their headings. */
public final class Markdown {
    /** A heading's text, and all that stands under it up to the next heading of its level. */
    public record Section(String heading, String body) {}

    private Markdown() {}

    /** Returns a page's {@code ##} sections. A page that does not exist has none. */
    public static List<Section> sectionsOf(Path page) throws IOException {
        return Files.exists(page) ? sections(Files.readString(page), "## ") : List.of();
    }

    public static List<Section> subsectionsOf(Section section) {
        return sections(section.body(), "### ");
    }

    private static List<Section> sections(String text, String prefix) {
        List<Section> sections = new ArrayList<>();
        for (String part : ("\n" + text.replace("\r\n", "\n")).split("(?=\n" + prefix + ")", -1)) {
            if (part.startsWith("\n" + prefix)) {
                String[] headingAndBody = (part.substring(1 + prefix.length()) + "\n").split("\n", 2);
                sections.add(new Section(headingAndBody[0].strip(), headingAndBody[1].replaceAll("^\n+|\\s+$", "")));
            }
        }
        return sections;
    }
}
