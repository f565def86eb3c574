package mininetty.coach.docs;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The workshop's files and folders, for checking the paths that code spans and code blocks name. */
final class FileNames {
    private static final Pattern MADE_BY_TOOLS = Pattern.compile("(.*/)?(\\.git|\\.coach|target)(/.*)?");
    private static final Pattern PLAIN_PATH = Pattern.compile("\\.?[\\w-]+([./][\\w-]+)*");
    private static final Pattern FILE = Pattern.compile(".*\\w\\.(java|md|xml|cmd)");
    private static final Pattern CHAPTER = Pattern.compile("ch\\d\\d-[a-z]+(/.*)?");

    /** Each starts with a slash. */
    private final List<String> paths = new ArrayList<>();

    FileNames(Path root) throws IOException {
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return visitFile(folder, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String path = "/" + root.relativize(file).toString().replace(File.separatorChar, '/');
                if (MADE_BY_TOOLS.matcher(path).matches()) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                paths.add(path);
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** Returns the words of a text that are meant as paths in the workshop. One with a placeholder is not. */
    Stream<String> namedIn(String text) {
        return Arrays.stream(text.split("[\\s,=\"'()]+", -1))
                .map(word -> word.replaceAll("^\\./|(:\\d+:?|#.*|/)$", ""))
                .filter(word -> PLAIN_PATH.matcher(word).matches() && !word.contains("NN"))
                .filter(word -> !MADE_BY_TOOLS.matcher(word).matches())
                .filter(word ->
                        FILE.matcher(word).matches() || CHAPTER.matcher(word).matches() || startsInRoot(word));
    }

    /** A path may leave out its beginning, as {@code src/main} and {@code Promise.java} do. */
    boolean exists(String path) {
        return paths.stream().anyMatch(known -> known.endsWith("/" + path));
    }

    private boolean startsInRoot(String word) {
        return word.startsWith("src/") || (word.contains("/") && paths.contains("/" + word.replaceFirst("/.*", "")));
    }
}
