package mininetty.coach.learner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mininetty.coach.CoachException;
import mininetty.coach.Terminal;
import mininetty.coach.Terminal.Colour;
import mininetty.coach.Workshop;
import mininetty.coach.course.Chapter;
import mininetty.coach.course.Markdown.Section;
import mininetty.coach.course.Step;

/** Deals out a step's hints. An empty file such as {@code .coach/hints/3.2-1} stands for each one that was given. */
final class Hints {
    private Hints() {}

    /** Shows the hints that the learner has had, and the next. */
    static void giveOneMore(Workshop workshop, Step step) throws IOException {
        Chapter chapter = workshop.course().chapterOf(step);
        List<Section> hints = chapter.hints(step);
        if (hints.isEmpty()) {
            throw new CoachException(chapter.name() + "/hints.md has no hints for " + step + ".");
        }
        Path given = Files.createDirectories(chapter.root().resolve(".coach").resolve("hints"));
        Terminal terminal = workshop.terminal();
        terminal.say(step.toString());
        int shown = 0;
        for (Section hint : hints) {
            shown++;
            String title = "Hint " + shown + " of " + hints.size() + ": " + hint.heading();
            terminal.say("\n" + terminal.paint(Colour.CYAN, title) + "\n"
                    + hint.body().replaceAll("(?m)^```.*\n?", "").indent(2).stripTrailing());
            Path mark = given.resolve(step.id() + "-" + shown);
            if (!Files.exists(mark)) {
                Files.createFile(mark);
                break;
            }
        }
        if (shown < hints.size()) {
            terminal.say("\nAsk again for the next hint.");
        } else if (chapter.hasReference()) {
            terminal.say(
                    "\nThat is the last hint. ./coach diff %1$s shows the reference; ./coach solve %1$s puts it in."
                            .formatted(step.id()));
        } else {
            terminal.say("\nThat is the last hint.");
        }
    }
}
