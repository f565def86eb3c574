package mininetty.coach.course;

import java.io.Serializable;

/**
 * One exercise, as its test class declares it.
 *
 * @param id such as {@code 3.2}
 * @param testClass the binary name of the class that tests it
 */
public record Step(String id, String title, String testClass) implements Serializable {
    public int chapter() {
        return Integer.parseInt(id.substring(0, id.indexOf('.')));
    }

    /** Returns the step's place in its chapter, from 1. */
    public int number() {
        return Integer.parseInt(id.substring(id.indexOf('.') + 1));
    }

    @Override
    public String toString() {
        return id + " " + title;
    }
}
