package dev.aviary.shared.function.text;

import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.function.kernel.TextBuffer;

/** Text to search for, prepared so that a search takes linear time (Knuth, Morris and Pratt). */
final class Needle {
    private final TextBuffer text = new TextBuffer();

    /** For each length matched so far, the length still matched after a mismatch. */
    private int[] fallback = {};

    /** Prepares for other text. That costs only a comparison if it is the same as before. */
    Needle set(Slice needle) {
        if (!needle.sameBytes(text.slice())) {
            text.clear();
            text.append(needle);
            if (fallback.length <= needle.length()) {
                fallback = new int[needle.length() + 1];
            }
            byte[] bytes = text.slice().bytes();
            for (int matched = 2; matched <= needle.length(); matched++) {
                fallback[matched] = extend(bytes, fallback[matched - 1], bytes[matched - 1]);
            }
        }
        return this;
    }

    Slice slice() {
        return text.slice();
    }

    /** The end of the first match in {@code haystack[from .. to)}, or -1. */
    int findEnd(byte[] haystack, int from, int to) {
        byte[] bytes = text.slice().bytes();
        int length = text.slice().length();
        int matched = 0;
        int at = from;
        while (matched < length) {
            if (matched == 0) {
                byte first = bytes[0];
                while (at < to && haystack[at] != first) {
                    at++;
                }
            }
            if (at >= to) {
                return -1;
            }
            matched = extend(bytes, matched, haystack[at++]);
        }
        return at;
    }

    private int extend(byte[] bytes, int matched, byte next) {
        int length = matched;
        while (length > 0 && bytes[length] != next) {
            length = fallback[length];
        }
        return bytes[length] == next ? length + 1 : 0;
    }
}
