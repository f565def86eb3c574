package mininetty.coach.source;

import java.util.Set;

/**
 * A named class, or one of its methods, constructors, fields or initializers. Positions are offsets into the file.
 *
 * @param owner the class around it, such as {@code Outer.Inner}, or empty for a top-level class
 * @param name names it however it is formatted, such as {@code write(Object,List)} or {@code size}
 * @param declares the names by which code refers to it. A method's name ends in an opening parenthesis.
 * @param uses the names that its code refers to, written in the same way
 */
public record Member(
        Kind kind, String owner, String name, boolean isPrivate, Set<String> declares, Set<String> uses, Span span) {
    public enum Kind {
        CLASS,
        METHOD,
        FIELD,
        /** An initializer, or a method without a body. */
        OTHER
    }

    /**
     * Where a member stands.
     *
     * @param from where the blank lines and comments above it begin
     * @param start its first annotation or modifier
     * @param bodyStart just after the opening brace of a class or method; else {@code start}
     * @param ownCodeStart just after a constructor's {@code super(...)} or {@code this(...)}; else {@code bodyStart}
     * @param end just after its closing brace or semicolon
     * @param to just after a comment that follows on the same line; else {@code end}
     */
    public record Span(int from, int start, int bodyStart, int ownCodeStart, int end, int to) {}

    /** Identifies it within its file, such as {@code Outer.Inner.write(Object,List)}. */
    public String key() {
        return keyIn(owner);
    }

    public String keyIn(String type) {
        return type.isEmpty() ? name : type + "." + name;
    }

    /** Returns the name without a method's parameter types. */
    public String simpleName() {
        return name.replaceFirst("\\(.*", "");
    }

    /** Tells whether {@code other}, of the same file, is this member or lies inside it. */
    public boolean contains(Member other) {
        return span.start <= other.span.start && other.span.end <= span.end;
    }
}
