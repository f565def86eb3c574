package mininetty.coach.learner;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import mininetty.coach.course.Chapter;

/**
 * Notices which chapters were saved, by looking at their files again and again. A {@code WatchService} is seconds late
 * on macOS and deaf on shared folders, and looking is indifferent to how an editor saves.
 */
final class Saves {
    private final List<Chapter> chapters;
    private final Map<Chapter, Set<String>> seen = new HashMap<>();

    Saves(List<Chapter> chapters) {
        this.chapters = chapters;
        sinceLastLook();
    }

    List<Chapter> sinceLastLook() {
        List<Chapter> saved = new ArrayList<>();
        for (Chapter chapter : chapters) {
            Set<String> now = new TreeSet<>();
            describeFiles(chapter.folder().resolve("src").toFile(), now);
            if (!now.equals(seen.put(chapter, now))) {
                saved.add(chapter);
            }
        }
        return saved;
    }

    private static void describeFiles(File folder, Set<String> descriptions) {
        File[] entries = folder.listFiles(entry -> !entry.getName().startsWith("."));
        for (File entry : entries == null ? new File[0] : entries) {
            if (entry.getName().endsWith(".java")) {
                descriptions.add(entry + " " + entry.lastModified() + " " + entry.length());
            } else {
                describeFiles(entry, descriptions);
            }
        }
    }
}
