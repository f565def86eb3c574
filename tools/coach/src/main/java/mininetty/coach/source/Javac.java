package mininetty.coach.source;

import java.net.URI;
import java.net.URISyntaxException;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import mininetty.coach.CoachException;

/** The way in to the JDK's compiler, for those who parse and those who compile. */
public final class Javac {
    private Javac() {}

    public static JavaCompiler compiler() {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new CoachException("This Java has no compiler. Install a JDK, 17 or later, and set JAVA_HOME to it.");
        }
        return compiler;
    }

    /** Returns a source file that lives in memory, and that diagnostics call {@code name}. */
    public static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(uriOf(name), JavaFileObject.Kind.SOURCE) {
            @Override
            public String getName() {
                return name;
            }

            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
    }

    private static URI uriOf(String name) {
        try {
            return new URI("memory", null, "/" + name, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(name, e);
        }
    }
}
