package mininetty.coach.trace;

/**
 * One line of a trace.
 *
 * @param depth how many of the drawn calls enclose it
 * @param task pairs a {@link Kind#HAND_OVER} with its {@link Kind#TASK}; otherwise 0
 */
record Row(Lane lane, int depth, Kind kind, int task, String text) {
    /** A thread. Two threads may have the same name. */
    record Lane(int id, String name) {}

    enum Kind {
        CALL,
        HAND_OVER,
        TASK,
        EVENT,
        OMISSION,
        TROUBLE
    }

    private static final int LONGEST_TEXT = 70;

    String encode() {
        return lane.id() + "\t" + plain(lane.name()) + "\t" + depth + "\t" + kind + "\t" + task + "\t" + plain(text);
    }

    static Row decode(String line) {
        String[] fields = line.split("\t", -1);
        return new Row(
                new Lane(Integer.parseInt(fields[0]), fields[1]),
                Integer.parseInt(fields[2]),
                Kind.valueOf(fields[3]),
                Integer.parseInt(fields[4]),
                fields[5]);
    }

    private static String plain(String text) {
        String brief = text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
        return brief.replace("\r", "\\r").replace("\n", "\\n").replaceAll("[^ -~]", "?");
    }
}
