package mininetty.bench.launch;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The JDK that the contenders run on. */
public record Jdk(Path home, String version) {
    public static Jdk at(Path home) throws IOException {
        Path file = home.resolve("release");
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException(home + " is not the home of a JDK: it has no file named release.");
        }
        Properties release = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            release.load(reader);
        }
        String version = release.getProperty("JAVA_VERSION", "0").replace("\"", "");
        if (Integer.parseInt(version.split("\\D", 2)[0]) < 17) {
            throw new IllegalArgumentException(home + " holds Java " + version + ", and 17 is the least.");
        }
        return new Jdk(home, version);
    }

    String java() {
        return home.resolve("bin").resolve("java").toString();
    }
}
