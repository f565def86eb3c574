package mininetty.codec;

/** A frame's header makes no sense, so nothing after it can be trusted. */
public class CorruptedFrameException extends DecoderException {
    private static final long serialVersionUID = 1;

    public CorruptedFrameException(String message) {
        super(message);
    }
}
