package mininetty.kit;

import org.jspecify.annotations.Nullable;

/** What a racing thread does at one switch point. */
final class Access {
    /** Such as "Counter.java:12". */
    final String place;

    volatile @Nullable String value;
    volatile boolean blocked;

    private final @Nullable Object target;
    private final String member;
    private final boolean writes;
    private final String text;

    Access(@Nullable Object target, String member, boolean writes, String text, String place) {
        this.target = target;
        this.member = member;
        this.writes = writes;
        this.text = text;
        this.place = place;
    }

    /** The order of two accesses matters only if they use the same variable, and one of them writes. */
    @SuppressWarnings("ReferenceEquality")
    boolean conflictsWith(Access other) {
        return target == other.target && member.equalsIgnoreCase(other.member) && (writes || other.writes);
    }

    @Override
    public String toString() {
        return text + (blocked ? " blocks" : value == null ? "" : ": " + value);
    }
}
