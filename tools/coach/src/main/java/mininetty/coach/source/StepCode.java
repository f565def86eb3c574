package mininetty.coach.source;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one step owns in one file.
 *
 * @param path the file's path within its source folder
 * @param model the file as the reference or the starters have it
 * @param blanks the methods, or the classes of a design step, that the learner writes
 * @param helpers the private members that are left out of the starter
 */
public record StepCode(String path, JavaFile model, List<Member> blanks, List<Member> helpers) {
    /** Reads the marks of the reference or of the starters, and returns each step's code by the step's id. */
    public static NavigableMap<String, List<StepCode>> byStep(Sources marked) {
        NavigableMap<String, List<StepCode>> steps = new TreeMap<>();
        marked.files().forEach((path, text) -> {
            if (Mark.appearsIn(text)) {
                inFile(path, marked.parse(path))
                        .forEach((step, code) -> steps.computeIfAbsent(step, id -> new ArrayList<>())
                                .add(code));
            }
        });
        return steps;
    }

    static NavigableMap<String, StepCode> inFile(String path, JavaFile file) {
        NavigableMap<String, StepCode> steps = new TreeMap<>();
        for (Mark mark : Mark.allIn(file)) {
            StepCode code = steps.computeIfAbsent(
                    mark.step(), id -> new StepCode(path, file, new ArrayList<>(), new ArrayList<>()));
            if (!code.owns(mark.member())) {
                (mark.isHelper() ? code.helpers : code.blanks).add(mark.member());
            }
        }
        return steps;
    }

    public boolean owns(Member member) {
        return Stream.concat(blanks.stream(), helpers.stream()).anyMatch(owned -> owned.contains(member));
    }

    /** Returns every method that the step owns, those of its helpers and classes included. */
    public List<Member> methods() {
        return model.members().stream()
                .filter(member -> member.kind() == Member.Kind.METHOD && owns(member))
                .toList();
    }

    /** Returns the file as the learner first found it. */
    JavaFile starter() {
        return JavaFile.parse(model.name(), Starters.blank(model, step -> true));
    }

    /** Returns the learner's file with the step as the model has it, less the authors' marks. */
    public String putInto(JavaFile learners) {
        JavaFile source = JavaFile.parse(model.name(), Mark.strip(model.text()));
        StepMover mover = new StepMover(source, learners, starter());
        blanks.forEach(blank -> mover.replace(source.member(blank.key())));
        return mover.text();
    }
}
