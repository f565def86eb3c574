package mininetty.coach.learner;

import mininetty.coach.course.Chapter;
import mininetty.coach.course.Course;
import mininetty.coach.course.Stack;
import picocli.CommandLine.Option;

/** The choice of what the learner's chapter stands on. */
final class LayersOption {
    @Option(names = "--mine", description = "Builds on your own earlier chapters instead of the reference.")
    boolean mine;

    Stack stack(Course course, Chapter chapter) {
        return Stack.ofLearner(course, chapter, course.root(), mine);
    }
}
