package mininetty.coach.mutants;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import mininetty.coach.CoachCommand;
import mininetty.coach.Jobs;
import mininetty.coach.Terminal;
import mininetty.coach.Workshop;
import mininetty.coach.course.Course;
import mininetty.coach.course.Selection;
import mininetty.coach.course.Stack;
import mininetty.coach.dev.Libraries;
import mininetty.coach.mutants.Hunt.Fate;
import mininetty.coach.mutants.Survivors.Reason;
import mininetty.coach.run.CompileFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mutants", description = "Runs each chapter's tests on PIT's mutants of the lines that learners write.")
public final class MutantsCommand extends CoachCommand {
    @Parameters(paramLabel = "STEP|CHAPTER", description = "Whose lines to mutate. By default, all chapters'.")
    List<String> targets = new ArrayList<>();

    /** Many more than the cores, since a third of the mutants hang, and waiting for one costs no CPU. */
    @Option(names = "--jobs", paramLabel = "N", description = "How many to try at once. By default, six for a core.")
    int atOnce = Jobs.perCore(6);

    private final Score total = new Score();

    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException, CompileFailure {
        Course course = workshop.course();
        List<Selection> selections = targets.isEmpty()
                ? course.chapters().stream().map(Selection::all).toList()
                : targets.stream().map(course::select).toList();
        Pit pit = new Pit(Libraries.of(workshop, "pit"), workshop.cache());
        boolean explained = true;
        try (Jobs jobs = new Jobs(atOnce)) {
            Map<Selection, Map<Mutant, Future<Fate>>> hunts = new LinkedHashMap<>();
            for (Selection selection : selections) {
                hunts.put(selection, start(workshop, pit, jobs, selection));
            }
            for (var hunt : hunts.entrySet()) {
                explained &= show(workshop.terminal(), hunt.getKey(), hunt.getValue());
            }
        }
        workshop.terminal().say("In all: " + total);
        return explained ? PASSED : FAILED;
    }

    private static Map<Mutant, Future<Fate>> start(Workshop workshop, Pit pit, Jobs jobs, Selection selection)
            throws IOException, InterruptedException, CompileFailure {
        List<Path> classPath =
                workshop.runner().testClassPath(Stack.ofReference(workshop.course(), selection.chapter()));
        List<Path> layers = classPath.subList(1, classPath.size());
        Hunt hunt = new Hunt(workshop.runner(), classPath, selection.chapter().steps());
        hunt.requirePassingReference();
        LearnersLines lines = new LearnersLines(selection);
        Map<Mutant, Future<Fate>> fates = new LinkedHashMap<>();
        for (Mutant mutant : lines.mutantsAmong(pit.mutate(lines.files(), layers))) {
            fates.put(mutant, jobs.start(() -> hunt.of(mutant)));
        }
        return fates;
    }

    /** Returns whether the chapter's page explains every survivor, and lists no mutant that does not exist. */
    private boolean show(Terminal terminal, Selection selection, Map<Mutant, Future<Fate>> fates)
            throws IOException, InterruptedException {
        Map<String, Reason> reasons = Survivors.of(selection.chapter());
        String page = Survivors.pageOf(selection.chapter());
        Score score = new Score();
        boolean explained = true;
        for (var entry : fates.entrySet()) {
            Mutant mutant = entry.getKey();
            Fate fate = Jobs.resultOf(entry.getValue());
            Reason reason = reasons.remove(mutant.name());
            score.add(fate, reason);
            total.add(fate, reason);
            if (fate == Fate.SURVIVED && reason == null) {
                explained = false;
                terminal.say("SURVIVED  %s  %s\n    Mutant: %s"
                        .formatted(mutant.owner().id(), mutant.place(), mutant.name()));
            } else if (fate != Fate.SURVIVED && reason != null) {
                terminal.say("killed, though %s lists it\n    Mutant: %s".formatted(page, mutant.name()));
            }
        }
        boolean whole = selection.equals(Selection.all(selection.chapter()));
        if (whole && !reasons.isEmpty()) {
            explained = false;
            reasons.keySet()
                    .forEach(name -> terminal.say("GONE, though %s lists it\n    Mutant: %s".formatted(page, name)));
        }
        terminal.say(
                (whole ? selection.chapter().name() : selection.steps().get(0).id()) + ": " + score);
        return explained;
    }
}
