package dev.aviary.shared.function.text;

import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.function.kernel.TextBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Steps through UTF-8. Text from a file may be malformed, and then gives odd results but stays within its slice. */
final class Utf8 {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = LOW_BITS << 7;

    private Utf8() {}

    /** The first position of a byte in {@code bytes[from .. to)}, or {@code to}. Looks at eight at a time. */
    static int indexOf(byte[] bytes, int from, int to, byte value) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            // Matching bytes become zero, and the lowest zero is the first to borrow.
            long differences = (long) WORDS.get(bytes, at) ^ ((value & 0xFF) * LOW_BITS);
            long zeros = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        while (at < to && bytes[at] != value) {
            at++;
        }
        return at;
    }

    static int length(Slice text) {
        byte[] bytes = text.bytes();
        int count = 0;
        int at = text.start();
        for (; at <= text.end() - Long.BYTES; at += Long.BYTES) {
            // A continuation byte has its top bit set and the next one clear.
            long word = (long) WORDS.get(bytes, at);
            count += Long.BYTES - Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        for (; at < text.end(); at++) {
            count += continues(bytes[at]) ? 0 : 1;
        }
        return count;
    }

    /** Where the character after the one at a position starts. */
    static int next(Slice text, int position) {
        int at = position + 1;
        while (at < text.end() && continues(text.bytes()[at])) {
            at++;
        }
        return at;
    }

    /** Where the character before a position starts. */
    static int previous(Slice text, int position) {
        int at = position - 1;
        while (at > text.start() && continues(text.bytes()[at])) {
            at--;
        }
        return at;
    }

    /** The position some characters further on, or the end. */
    static int skip(Slice text, int position, long characters) {
        int at = position;
        for (long skipped = 0; skipped < characters && at < text.end(); skipped++) {
            at = next(text, at);
        }
        return at;
    }

    /** The code point in {@code bytes[start .. end)}. */
    static int decode(byte[] bytes, int start, int end) {
        if (end - start == 1) {
            return bytes[start] & 0xFF;
        }
        int codePoint = bytes[start] & (0x7F >> (end - start));
        for (int at = start + 1; at < end; at++) {
            codePoint = codePoint << 6 | (bytes[at] & 0x3F);
        }
        return codePoint;
    }

    static void encode(int codePoint, TextBuffer out) {
        if (codePoint < 0x80) {
            out.appendByte(codePoint);
            return;
        }
        int continuations = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.appendByte(0xFF80 >> continuations | codePoint >> (6 * continuations));
        for (int i = continuations - 1; i >= 0; i--) {
            out.appendByte(0x80 | (codePoint >> (6 * i) & 0x3F));
        }
    }

    private static boolean continues(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
