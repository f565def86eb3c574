package mininetty.todo;

/** The code reached a step that is not written yet. */
public final class UnsolvedStepError extends Error {
    private static final long serialVersionUID = 1;

    private final String step;
    private final StackTraceElement where;

    public UnsolvedStepError(Todo.Hit hit) {
        super("Step %s is not written yet: reached its TODO in %s(), %s:%d"
                .formatted(
                        hit.step(),
                        hit.where().getMethodName(),
                        hit.where().getFileName(),
                        hit.where().getLineNumber()));
        step = hit.step();
        where = hit.where();
    }

    public String step() {
        return step;
    }

    public StackTraceElement where() {
        return where;
    }
}
