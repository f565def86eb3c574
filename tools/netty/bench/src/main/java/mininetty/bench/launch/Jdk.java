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
        Jdk jdk = new Jdk(home, release.getProperty("JAVA_VERSION", "0").replace("\"", ""));
        if (jdk.feature() < 17) {
            throw new IllegalArgumentException(home + " holds Java " + jdk.version + ", and 17 is the least.");
        }
        return jdk;
    }

    public int feature() {
        return Integer.parseInt(version.split("\\D", 2)[0]);
    }

    String java() {
        return home.resolve("bin").resolve("java").toString();
    }
}
