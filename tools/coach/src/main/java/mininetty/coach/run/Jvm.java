package mininetty.coach.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Which JVM runs the tests.
 *
 * @param home its JDK's folder
 * @param moreJars what its class path holds beyond the coach's own
 */
public record Jvm(Path home, List<Path> moreJars) {
    public static final Jvm LIKE_THIS_ONE = new Jvm(Path.of(System.getProperty("java.home")), List.of());

    public String command() {
        return home.toAbsolutePath().resolve("bin").resolve("java").toString();
    }

    String classPath() {
        List<Path> jars = new ArrayList<>(Jars.ofThisJvm());
        jars.addAll(moreJars);
        return Jars.classPath(jars);
    }
}
