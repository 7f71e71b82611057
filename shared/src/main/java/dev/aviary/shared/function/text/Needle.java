package dev.aviary.shared.function.text;

import dev.aviary.shared.function.kernel.Slice;

/** Text to search for, prepared so that a search takes linear time (Knuth, Morris and Pratt). */
final class Needle {
    private byte[] bytes = {};
    private int length;

    /** For each length matched so far, the length still matched after a mismatch. */
    private int[] fallback = {};

    /** Prepares for other text. That costs only a comparison if it is the same as before. */
    Needle set(Slice needle) {
        if (needle.length() != length || !liesAt(needle, needle.start())) {
            length = needle.length();
            if (bytes.length < length) {
                bytes = new byte[length];
                fallback = new int[length + 1];
            }
            System.arraycopy(needle.bytes(), needle.start(), bytes, 0, length);
            for (int matched = 2; matched <= length; matched++) {
                fallback[matched] = extend(fallback[matched - 1], bytes[matched - 1]);
            }
        }
        return this;
    }

    int length() {
        return length;
    }

    boolean liesAt(Slice text, int position) {
        return text.hasAt(position, bytes, 0, length);
    }

    /** The end of the first match in {@code haystack[from .. to)}, or -1. */
    int findEnd(byte[] haystack, int from, int to) {
        int matched = 0;
        int at = from;
        while (matched < length) {
            if (matched == 0) {
                at = Utf8.indexOf(haystack, at, to, bytes[0]);
            }
            if (at >= to) {
                return -1;
            }
            matched = extend(matched, haystack[at++]);
        }
        return at;
    }

    private int extend(int matched, byte next) {
        int kept = matched;
        while (kept > 0 && bytes[kept] != next) {
            kept = fallback[kept];
        }
        return bytes[kept] == next ? kept + 1 : 0;
    }
}
