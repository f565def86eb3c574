package mininetty.coach.history;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.Properties;
import java.util.TreeSet;
import java.util.stream.Stream;
import mininetty.coach.CoachException;

/**
 * One saved change: a folder with {@code change.properties} and the changed files as they were {@code before/} and
 * {@code after/} it. These are plain files, so a learner can get at them without the coach.
 *
 * <p>Every later release must read this format.
 */
public record Change(Path folder) {
    private static final String FORMAT = "1";

    public Path before(String file) {
        return folder.resolve("before").resolve(file);
    }

    public Path after(String file) {
        return folder.resolve("after").resolve(file);
    }

    /** Returns how messages name its folder. */
    public String name() {
        return ".coach/history/" + folder.getFileName();
    }

    /** Returns how messages name the folder that holds the files as they were. */
    public String savedIn() {
        return name() + "/before";
    }

    /** Returns the changed files' paths within the workshop. */
    public NavigableSet<String> files() throws IOException {
        NavigableSet<String> files = new TreeSet<>(filesIn(before("")));
        files.addAll(filesIn(after("")));
        return files;
    }

    /** Lists the files below a folder, with forward slashes. Hidden ones, such as .DS_Store, are left out. */
    public static List<String> filesIn(Path top) throws IOException {
        try (Stream<Path> tree = Files.isDirectory(top) ? Files.walk(top) : Stream.empty()) {
            return tree.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().startsWith("."))
                    .map(file -> top.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList();
        }
    }

    /** Returns the command that made the change, such as {@code solve 3.2}. */
    public String command() throws IOException {
        return description().getProperty("command", "a change");
    }

    /** False for a change that was undone, for an undo itself, and for one that was interrupted before it began. */
    boolean canBeUndone() throws IOException {
        Properties description = description();
        if (Files.exists(descriptionFile()) && !FORMAT.equals(description.getProperty("format"))) {
            throw new CoachException(descriptionFile() + " is damaged or from a later coach. The files that it saved"
                    + " are in " + before("") + ".");
        }
        return Boolean.parseBoolean(description.getProperty("undoable"));
    }

    void describe(String command, boolean undoable) throws IOException {
        Properties description = new Properties();
        description.setProperty("format", FORMAT);
        description.setProperty("command", command);
        description.setProperty("undoable", Boolean.toString(undoable));
        try (OutputStream out = Files.newOutputStream(descriptionFile())) {
            description.store(out, null);
        }
    }

    private Properties description() throws IOException {
        Properties description = new Properties();
        if (Files.exists(descriptionFile())) {
            try (InputStream in = Files.newInputStream(descriptionFile())) {
                description.load(in);
            }
        }
        return description;
    }

    private Path descriptionFile() {
        return folder.resolve("change.properties");
    }
}
