package mininetty.coach.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the first bytes that it is given and drops the rest. */
final class CappedOutput extends OutputStream {
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final int cap;
    private boolean overflowed;

    CappedOutput(int cap) {
        this.cap = cap;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int room = cap - kept.size();
        kept.write(bytes, offset, Math.min(length, room));
        overflowed |= length > room;
    }

    synchronized String text() {
        return kept.toString(UTF_8) + (overflowed ? "\n... cut off after " + cap + " bytes" : "");
    }
}
