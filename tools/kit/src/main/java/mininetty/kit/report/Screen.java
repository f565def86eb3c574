package mininetty.kit.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Fits any text into a few rows of plain ASCII. */
final class Screen {
    private static final int WIDTH = 116;
    private static final int MOST_ROWS_PER_LINE = 3;

    private Screen() {}

    /** Indents the text and wraps it. If it is too long, its middle goes: both ends tend to matter. */
    static List<String> excerpt(String text, int mostRows) {
        List<String> rows = text.lines()
                .filter(line -> !line.isBlank())
                .flatMap(line -> wrap(ascii(line.stripTrailing())).stream())
                .map(row -> "  " + row)
                .toList();
        if (rows.size() <= mostRows) {
            return rows;
        }
        int tail = (mostRows - 1) / 3;
        List<String> kept = new ArrayList<>(rows.subList(0, mostRows - 1 - tail));
        kept.add("  [" + (rows.size() - mostRows + 1) + " more lines]");
        kept.addAll(rows.subList(rows.size() - tail, rows.size()));
        return kept;
    }

    static String ascii(String line) {
        return line.replace('\t', ' ')
                .chars()
                .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : String.format("\\u%04x", c))
                .collect(joining());
    }

    private static List<String> wrap(String line) {
        List<String> rows = new ArrayList<>();
        String rest = line;
        while (rest.length() > WIDTH && rows.size() < MOST_ROWS_PER_LINE - 1) {
            int space = rest.lastIndexOf(' ', WIDTH);
            int cut = space > WIDTH / 2 ? space : WIDTH;
            rows.add(rest.substring(0, cut));
            rest = "  " + rest.substring(cut).stripLeading();
        }
        rows.add(rest.length() > WIDTH ? rest.substring(0, WIDTH - 3) + "..." : rest);
        return rows;
    }
}
