package mininetty.kit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mininetty.kit.Scheduler.Turn;

/** Draws one run of a {@link Race}, with a column for each thread. It leaves out the steps whose order does not matter. */
final class InterleavingTable {
    private static final int MOST_ROWS = 40;

    private InterleavingTable() {}

    static String of(List<String> threads, List<Turn> turns) {
        List<String[]> rows = new ArrayList<>();
        rows.add(Arrays.copyOf(threads.toArray(String[]::new), threads.size() + 1));
        rows.get(0)[threads.size()] = "at";
        String previous = "";
        for (Turn turn : turns) {
            Access access = turn.access();
            String current = turn.thread() + " " + access;
            if (rows.size() <= MOST_ROWS && !current.equals(previous) && (access.blocked || turn.conflictsIn(turns))) {
                String[] row = new String[threads.size() + 1];
                Arrays.fill(row, "");
                row[turn.thread()] = access.toString();
                row[threads.size()] = access.place;
                rows.add(row);
                previous = current;
            }
        }
        StringBuilder table = new StringBuilder("The threads ran in this order:");
        for (String[] row : rows) {
            table.append("\n  ");
            for (int column = 0; column < threads.size(); column++) {
                table.append(String.format("%-" + widthOf(column, rows) + "s | ", row[column]));
            }
            table.append(row[threads.size()]);
        }
        return table.toString();
    }

    private static int widthOf(int column, List<String[]> rows) {
        return rows.stream().mapToInt(row -> row[column].length()).max().orElseThrow();
    }
}
