package mininetty.coach.source;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The methods that one step owns in one file.
 *
 * @param path the file's path within its source folder
 * @param model the file as the reference or the starters have it
 */
public record StepCode(String path, JavaFile model, List<String> signatures) {
    /** Reads the marks of the reference or of the starters, and returns each step's code by the step's id. */
    public static NavigableMap<String, List<StepCode>> byStep(Sources marked) {
        NavigableMap<String, List<StepCode>> steps = new TreeMap<>();
        marked.files().forEach((path, text) -> {
            if (Mark.appearsIn(text)) {
                JavaFile file = marked.parse(path);
                NavigableMap<String, List<String>> owned = new TreeMap<>();
                for (Mark mark : Mark.allIn(file)) {
                    owned.computeIfAbsent(mark.step(), step -> new ArrayList<>())
                            .add(mark.method().signature());
                }
                owned.forEach((step, signatures) ->
                        steps.computeIfAbsent(step, id -> new ArrayList<>()).add(new StepCode(path, file, signatures)));
            }
        });
        return steps;
    }

    /** Returns the learner's file with these methods as the model has them, less the authors' marks. */
    public String putInto(JavaFile learners) {
        return FileEditor.transplant(JavaFile.parse(model.name(), Mark.strip(model.text())), signatures, learners);
    }
}
