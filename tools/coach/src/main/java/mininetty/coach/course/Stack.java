package mininetty.coach.course;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import mininetty.coach.source.Sources;
import mininetty.kit.report.Report;

/**
 * The code to test: one version of a chapter, on one version of each chapter below it.
 *
 * @param below the lower chapters, lowest first
 * @param referenceLayers how many of those, from the lowest, are the reference's
 */
public record Stack(Chapter chapter, Sources top, List<Sources> below, int referenceLayers) {
    public static Stack ofReference(Course course, Chapter chapter) {
        List<Sources> below =
                course.below(chapter).stream().map(Chapter::reference).toList();
        return new Stack(chapter, chapter.reference(), below, below.size());
    }

    /**
     * Takes a learner's chapter from {@code workshop}, which is the course's root or a submission. It stands on the
     * reference as far as there is one, or with {@code ownLayers} on the learner's chapters alone.
     */
    public static Stack ofLearner(Course course, Chapter chapter, Path workshop, boolean ownLayers) {
        List<Sources> below = new ArrayList<>();
        int referenceLayers = 0;
        for (Chapter lower : course.below(chapter)) {
            if (!ownLayers && lower.hasReference() && referenceLayers == below.size()) {
                below.add(lower.reference());
                referenceLayers++;
            } else {
                below.add(lower.mineIn(workshop));
            }
        }
        return new Stack(chapter, chapter.mineIn(workshop), List.copyOf(below), referenceLayers);
    }

    public List<Sources> lowestFirst() {
        List<Sources> layers = new ArrayList<>(below);
        layers.add(top);
        return layers;
    }

    public Stack withTop(Sources other) {
        return new Stack(chapter, other, below, referenceLayers);
    }

    /** Returns a copy in which every layer has been through {@code change}. */
    public Stack map(UnaryOperator<Sources> change) {
        return new Stack(chapter, change.apply(top), below.stream().map(change).toList(), referenceLayers);
    }

    /** Says what the chapter stands on, such as {@code on the reference chapters 1-2; --mine uses yours}. */
    public String layers() {
        return Report.layers(below.size(), referenceLayers, "--mine");
    }
}
