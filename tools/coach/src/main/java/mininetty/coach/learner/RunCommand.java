package mininetty.coach.learner;

import static java.util.Comparator.comparingInt;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import mininetty.coach.CoachCommand;
import mininetty.coach.CoachException;
import mininetty.coach.Workshop;
import mininetty.coach.course.Chapter;
import mininetty.coach.course.Course;
import mininetty.coach.course.Stack;
import mininetty.coach.course.Step;
import mininetty.coach.run.CompileFailure;
import mininetty.coach.run.Program;
import mininetty.coach.source.Sources;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts an example server. */
@Command(name = "run", description = "Runs an example server until Ctrl-C.")
public final class RunCommand extends CoachCommand {
    private static final List<String> SERVERS = List.of("echo", "chat", "http", "proxy");
    private static final Pattern BLANK = Pattern.compile("\\btodo(?:Later)?\\(\\s*\"(\\d+\\.\\d+)\"");
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\\n]*");

    @Parameters(index = "0", paramLabel = "NAME", description = "echo, chat, http or proxy.")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "ARG",
            description = "Passed on to the server: --port N, --host H, and for the proxy --to HOST:PORT.")
    List<String> args = new ArrayList<>();

    @Option(names = "--solutions", description = "Runs the reference instead of your code.")
    boolean solutions;

    @Option(
            names = "--jvm",
            paramLabel = "OPTION",
            description = "An option for the server's JVM, such as --jvm=-Xmx128m.")
    List<String> jvmOptions = new ArrayList<>();

    @Mixin
    LayersOption layers = new LayersOption();

    @Override
    protected int run(Workshop workshop) throws IOException, InterruptedException, CompileFailure {
        if (!SERVERS.contains(name)) {
            throw new CoachException(
                    "There is no server \"" + name + "\". Choose from " + String.join(", ", SERVERS) + ".");
        }
        String mainClass =
                "mininetty.example." + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "Server";
        String mainFile = mainClass.replace('.', '/') + ".java";
        Course course = workshop.course();
        Chapter last = course.chapters().get(course.chapters().size() - 1);
        Stack stack = solutions ? Stack.ofReference(course, last) : layers.stack(course, last);
        if (!stack.top().files().containsKey(mainFile)) {
            throw new CoachException(stack.top().nameOf(mainFile) + " is missing.");
        }
        if (!solutions) {
            Optional<Step> missing = firstBlank(course, stack, mainFile);
            if (missing.isPresent()) {
                workshop.terminal()
                        .err()
                        .println("The " + name + " server needs step " + missing.get() + ", which is still blank."
                                + (last.hasReference() ? " Add --solutions to run the finished one." : ""));
                return FAILED;
            }
            workshop.terminal().err().println("Your chapter " + last.number() + " (" + stack.layers() + ")");
        }
        List<Path> classPath = workshop.runner().classPath(stack);
        return Program.run(workshop.cache(), jvmOptions, classPath, mainClass, args);
    }

    /** Looks in the layers below, and in those files of the last chapter that this server is made of. */
    static Optional<Step> firstBlank(Course course, Stack stack, String mainFile) {
        Sources top = stack.top().map((path, text) -> withoutComments(text));
        Set<String> used = new TreeSet<>();
        collectUsedFiles(top, mainFile, used);
        List<String> code = new ArrayList<>(
                used.stream().map(top.files()::get).filter(Objects::nonNull).toList());
        stack.below().forEach(layer -> layer.files().values().forEach(text -> code.add(withoutComments(text))));
        return code.stream()
                .flatMap(text -> BLANK.matcher(text).results())
                .map(blank -> blank.group(1))
                .distinct()
                .map(course::step)
                .min(comparingInt(Step::chapter).thenComparingInt(Step::number));
    }

    private static void collectUsedFiles(Sources sources, String file, Set<String> used) {
        if (used.add(file)) {
            List<String> words = List.of(sources.files().getOrDefault(file, "").split("\\W+", -1));
            for (String other : sources.files().keySet()) {
                if (words.contains(other.substring(other.lastIndexOf('/') + 1, other.lastIndexOf('.')))) {
                    collectUsedFiles(sources, other, used);
                }
            }
        }
    }

    private static String withoutComments(String code) {
        return COMMENT.matcher(code).replaceAll("");
    }
}
