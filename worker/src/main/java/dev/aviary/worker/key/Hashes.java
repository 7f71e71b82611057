package dev.aviary.worker.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The engine's hash functions. They depend on values alone, so every node agrees on them. */
public final class Hashes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    // Odd constants with well-spread bits: the fractions of the golden ratio and of the square root of 3.
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long ROOT_THREE = 0xBB67AE8584CAA73BL;

    private Hashes() {}

    /** Folds a word into a hash. Both halves of the 128-bit product are kept, so every bit reaches every other. */
    public static long combine(long hash, long word) {
        long mixed = (hash + ROOT_THREE) ^ word;
        return mixed * GOLDEN ^ Math.unsignedMultiplyHigh(mixed, GOLDEN);
    }

    public static int ofText(byte[] bytes, int start, int end) {
        long hash = (end - start) * GOLDEN;
        int at = start;
        for (; end - at > 8; at += 8) {
            hash = combine(hash, (long) LONGS.get(bytes, at));
        }
        return (int) ((combine(hash, word(bytes, at, end - at)) * GOLDEN) >>> 32);
    }

    /** Up to eight bytes as a little-endian word, padded with zeros. */
    public static long word(byte[] bytes, int start, int length) {
        if (length > 0 && start <= bytes.length - 8) {
            return (long) LONGS.get(bytes, start) & -1L >>> (64 - 8 * length);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[start + i] & 0xFFL) << (8 * i);
        }
        return word;
    }
}
