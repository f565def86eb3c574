package mininetty.coach;

import java.io.PrintWriter;
import java.util.Optional;

/** Where a command's words go. Colour is for a terminal only, and the words say the same without it. */
public record Terminal(PrintWriter out, PrintWriter err, boolean colour, int width) {
    public enum Colour {
        RED(31),
        GREEN(32),
        YELLOW(33),
        CYAN(36);

        private final int code;

        Colour(int code) {
            this.code = code;
        }
    }

    private static final String ESCAPE = "\033[";
    private static final int NARROWEST = 60;
    private static final int USUAL_WIDTH = 120;

    // The terminal's encoding is the platform's, and System.console() is the only clue that Java 17 offers.
    @SuppressWarnings({"DefaultCharset", "SystemConsoleNull"})
    static Terminal ofThisProcess() {
        // Java cannot tell on every version whether its output is a terminal, so the launcher says. An old Windows
        // console shows colour codes as text; Windows Terminal, which does not, sets WT_SESSION.
        boolean terminal = Optional.ofNullable(System.getProperty("coach.terminal"))
                .map(Boolean::parseBoolean)
                .orElseGet(() -> System.getenv("WT_SESSION") != null && System.console() != null);
        boolean colour = terminal && System.getenv("NO_COLOR") == null && !"dumb".equals(System.getenv("TERM"));
        int width = Math.max(NARROWEST, Integer.getInteger("coach.columns", USUAL_WIDTH));
        return new Terminal(new PrintWriter(System.out, true), new PrintWriter(System.err, true), colour, width);
    }

    public void say(String text) {
        out.println(text.replace("\n", System.lineSeparator()));
    }

    public String paint(Colour paint, String text) {
        return colour ? ESCAPE + paint.code + "m" + text + ESCAPE + "0m" : text;
    }

    /** Starts a fresh screen, or in a log leaves a gap. */
    public void clear() {
        out.print(colour ? ESCAPE + "H" + ESCAPE + "2J" : System.lineSeparator());
        out.flush();
    }
}
