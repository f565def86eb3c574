package mininetty.coach.run;

import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;

/** Travels to a worker JVM, to look closely at one test there. */
public interface Probe extends Serializable {
    /** Returns the name of the test method. */
    String test();

    /** Returns the loader for the tests and the chapters. It is called in the worker, just before the test. */
    URLClassLoader load(URL[] classPath) throws IOException;
}
