package mininetty.coach.dev;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mininetty.coach.CoachException;
import mininetty.coach.Workshop;
import mininetty.coach.learner.Maven;

/** Fetches libraries that only authors need, so that no learner's build has to. */
public final class Libraries {
    private static final String POM = "tools/authoring/pom.xml";

    private Libraries() {}

    /** Returns the jars of one profile of the authors' POM. */
    public static List<Path> of(Workshop workshop, String profile) throws IOException, InterruptedException {
        Path root = workshop.course().root();
        if (!Files.exists(root.resolve(POM))) {
            throw new CoachException("The authors' tools (" + POM + ") are not in this copy of the workshop.");
        }
        // The launcher empties target/ when a POM changes, so these are never stale.
        Path target = root.resolve("tools/coach/target");
        Path folder = target.resolve("lib-" + profile);
        if (!Files.isDirectory(folder)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(target), "draft");
            String output = Maven.outputOf(
                    root, "-f", POM, "-P" + profile, "dependency:copy-dependencies", "-DoutputDirectory=" + draft);
            if (output.contains("[ERROR]")) {
                throw new CoachException(
                        "Maven could not fetch " + profile + ". It needs the network once.\n" + output);
            }
            Files.move(draft, folder);
        }
        try (Stream<Path> jars = Files.list(folder)) {
            return jars.sorted().toList();
        }
    }
}
