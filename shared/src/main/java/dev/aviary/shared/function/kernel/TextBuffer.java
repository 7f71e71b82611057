package dev.aviary.shared.function.kernel;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.Arrays;

/** One text value under construction. */
public final class TextBuffer {
    /** Functions such as replace can multiply a value's length, and nothing reserves memory for that. */
    private static final int MAX_BYTES = 64 << 20;

    private final Slice view = new Slice();
    private byte[] bytes = new byte[32];
    private int length;

    public void clear() {
        length = 0;
    }

    /** The text so far, valid until it next changes. */
    public Slice slice() {
        return view.point(bytes, 0, length);
    }

    public void append(Slice text) {
        append(text.bytes(), text.start(), text.end());
    }

    public void append(byte[] source, int start, int end) {
        reserve(end - start);
        System.arraycopy(source, start, bytes, length, end - start);
        length += end - start;
    }

    public void appendByte(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
    }

    private void reserve(int more) {
        if (bytes.length - length < more) {
            if (more > MAX_BYTES - length) {
                throw new AviaryException(
                        ErrorCode.LIMIT_EXCEEDED, "A function's text result is over " + (MAX_BYTES >> 20) + " MiB");
            }
            bytes = Arrays.copyOf(bytes, Math.min(MAX_BYTES, 2 * (length + more)));
        }
    }
}
