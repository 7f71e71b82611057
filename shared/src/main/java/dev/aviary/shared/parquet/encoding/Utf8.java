package dev.aviary.shared.parquet.encoding;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Checks many strings at once, at the speed of memory while they are ASCII. */
public final class Utf8 {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    /** Whether each of the strings that lie end to end, from the start of the array, is well formed. */
    public static boolean valid(byte[] bytes, int[] offsets, int count) {
        int length = offsets[count];
        if (ascii(bytes, length)) {
            return true;
        }
        // The whole could be well formed with a character that spans two strings.
        for (int i = 0; i < count && offsets[i] < length; i++) {
            if ((bytes[offsets[i]] & 0xC0) == 0x80) {
                return false;
            }
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer source = ByteBuffer.wrap(bytes, 0, length);
        CharBuffer discarded = CharBuffer.allocate(Math.min(length, 4096));
        CoderResult result;
        do {
            result = decoder.decode(source, discarded.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    private static boolean ascii(byte[] bytes, int length) {
        long seen = 0;
        int at = 0;
        for (; at < length - 7; at += 8) {
            seen |= LittleEndian.getLong(bytes, at);
        }
        for (; at < length; at++) {
            seen |= bytes[at];
        }
        return (seen & HIGH_BITS) == 0;
    }
}
