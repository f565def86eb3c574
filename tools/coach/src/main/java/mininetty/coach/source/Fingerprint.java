package mininetty.coach.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Condenses a series of texts into a name, short enough for a folder, that changes when any of them does. */
public final class Fingerprint {
    private static final int BYTES_KEPT = 12;

    private final StringBuilder parts = new StringBuilder();

    public Fingerprint add(Object part) {
        parts.append(part).append('\0');
        return this;
    }

    @Override
    public String toString() {
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(parts.toString().getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, BYTES_KEPT);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
