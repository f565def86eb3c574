package mininetty.coach.source;

/**
 * Where a method or constructor stands in its file. Positions are offsets into the file's text.
 *
 * @param signature names the method however it is formatted, such as {@code Outer.Inner.write(Object,List)}
 * @param start its first annotation or modifier, after the Javadoc
 * @param bodyStart just after the opening brace
 * @param ownCodeStart just after a constructor's {@code super(...)} or {@code this(...)}; else {@code bodyStart}
 * @param end just after the closing brace
 */
public record Method(String signature, int start, int bodyStart, int ownCodeStart, int end) {}
