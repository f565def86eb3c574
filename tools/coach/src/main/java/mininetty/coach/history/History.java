package mininetty.coach.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import mininetty.coach.CoachException;
import mininetty.coach.source.JavaFile;
import mininetty.coach.source.Mark;
import mininetty.coach.source.Member;
import mininetty.coach.source.Member.Kind;
import mininetty.coach.source.Sources;
import mininetty.coach.source.StepMover;

/** The only code that writes to a learner's files. It first saves them in {@code .coach/history}, and never prunes. */
public final class History {
    /** What an undo took back, and the change that holds what the undo itself replaced. */
    public record Undo(String command, Change saved) {}

    private final Path root;
    private final Path folder;

    public History(Path root) {
        this.root = root;
        this.folder = root.resolve(".coach").resolve("history");
    }

    /** Gives each file, named by its path within the workshop, its new text. An empty value deletes the file. */
    public Change apply(String command, Map<String, Optional<String>> texts) throws IOException {
        Map<String, Optional<byte[]>> contents = new TreeMap<>();
        texts.forEach((file, text) -> contents.put(file, text.map(present -> present.getBytes(UTF_8))));
        return write(command, true, contents);
    }

    /** Takes back the latest change that still stands. What the learner has since written elsewhere stays. */
    public Undo undo() throws IOException {
        for (Change change : newestFirst()) {
            if (change.canBeUndone()) {
                Map<String, Optional<byte[]>> restored = new TreeMap<>();
                for (String file : change.files()) {
                    restored.put(file, restore(change, file));
                }
                Change saved = write("undo " + change.command(), false, restored);
                change.describe(change.command(), false);
                return new Undo(change.command(), saved);
            }
        }
        throw new CoachException("There is nothing to undo.");
    }

    /** Reads a file that is about to be edited. Bytes that are not UTF-8 would not survive that, so they are refused. */
    public JavaFile open(String file) throws IOException {
        if (!Files.exists(root.resolve(file))) {
            throw new CoachException(file + " is missing. Move it back, or copy it from a fresh workshop.");
        }
        try {
            return JavaFile.parseDraft(file, Files.readString(root.resolve(file)));
        } catch (CharacterCodingException e) {
            throw new CoachException(file + " is not UTF-8. Save it as UTF-8 in your editor.", e);
        }
    }

    private Optional<byte[]> restore(Change change, String file) throws IOException {
        Optional<byte[]> before = contentOf(change.before(file));
        Optional<byte[]> after = contentOf(change.after(file));
        Optional<byte[]> now = contentOf(root.resolve(file));
        if (before.isEmpty()
                || after.isEmpty()
                || now.isEmpty()
                || !file.endsWith(".java")
                || Arrays.equals(now.get(), after.get())) {
            return before;
        }
        try {
            JavaFile old = JavaFile.parseDraft(file, new String(before.get(), UTF_8));
            JavaFile changed = JavaFile.parse(file, new String(after.get(), UTF_8));
            return Optional.of(revert(old, changed, open(file)).getBytes(UTF_8));
        } catch (CoachException e) {
            throw new CoachException(
                    e.getMessage() + " Nothing was changed. The file as it was before \"" + change.command()
                            + "\" is in " + change.savedIn(),
                    e);
        }
    }

    /** Moves back the members that the change replaced or removed. Those that it added go, but for helpers in use. */
    private static String revert(JavaFile before, JavaFile after, JavaFile now) {
        StepMover mover = new StepMover(before, now, before);
        List<Member> restored = new ArrayList<>();
        for (Member member : before.members()) {
            Optional<Member> changed = after.find(member.key());
            if (restored.stream().anyMatch(outer -> outer.contains(member))) {
                continue;
            }
            if (changed.isEmpty()) {
                mover.add(member);
                restored.add(member);
            } else if (!before.declaration(member).equals(after.declaration(changed.get()))
                    && (member.kind() != Kind.CLASS
                            || Mark.opens(before, member)
                            || Mark.opens(after, changed.get()))) {
                mover.replace(member);
                restored.add(member);
            }
        }
        for (Member member : after.members()) {
            if (!member.isPrivate()
                    && before.find(member.key()).isEmpty()
                    && before.find(member.owner())
                            .filter(type -> restored.stream().noneMatch(outer -> outer.contains(type)))
                            .isPresent()) {
                now.find(member.key()).ifPresent(mover::remove);
            }
        }
        return mover.text();
    }

    /** The same as {@link #apply}, for bytes. */
    public Change write(String command, boolean undoable, Map<String, Optional<byte[]>> contents) throws IOException {
        for (String file : contents.keySet()) {
            if (Files.exists(root.resolve(file)) && !Files.isWritable(root.resolve(file))) {
                throw new CoachException(file + " is read-only. Nothing was changed.");
            }
        }
        Change change = newChange();
        for (var entry : contents.entrySet()) {
            put(change.before(entry.getKey()), contentOf(root.resolve(entry.getKey())));
            put(change.after(entry.getKey()), entry.getValue());
        }
        change.describe(command, undoable);
        // Only now, with everything saved, do the learner's files change.
        for (var entry : contents.entrySet()) {
            put(root.resolve(entry.getKey()), entry.getValue());
        }
        return change;
    }

    /**
     * Copies another workshop's backups, but for those that are here already, and returns how many. They cannot be
     * undone here, since their files belong to that other version.
     */
    public int copyFrom(History other) throws IOException {
        List<String> present = newestFirst().stream().map(History::fingerprint).toList();
        List<Change> wanted = new ArrayList<>(other.newestFirst());
        wanted.removeIf(change -> present.contains(fingerprint(change)));
        Collections.reverse(wanted);
        for (Change change : wanted) {
            Change copy = newChange();
            for (String file : Change.filesIn(change.folder())) {
                put(copy.folder().resolve(file), contentOf(change.folder().resolve(file)));
            }
            copy.describe(change.command(), false);
        }
        return wanted.size();
    }

    private static String fingerprint(Change change) {
        return Sources.read(change.folder(), "").fingerprint();
    }

    private Change newChange() throws IOException {
        int number = newestFirst().stream().mapToInt(History::numberOf).max().orElse(0) + 1;
        return new Change(Files.createDirectory(Files.createDirectories(folder).resolve(Integer.toString(number))));
    }

    private List<Change> newestFirst() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> entry.getFileName().toString().matches("\\d{1,9}"))
                    .map(Change::new)
                    .sorted(comparingInt(History::numberOf).reversed())
                    .toList();
        }
    }

    private static int numberOf(Change change) {
        return Integer.parseInt(change.folder().getFileName().toString());
    }

    public static Optional<byte[]> contentOf(Path file) throws IOException {
        return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    }

    public static void put(Path file, Optional<byte[]> content) throws IOException {
        if (content.isPresent()) {
            Files.createDirectories(file.getParent());
            Files.write(file, content.get());
        } else {
            Files.deleteIfExists(file);
        }
    }
}
