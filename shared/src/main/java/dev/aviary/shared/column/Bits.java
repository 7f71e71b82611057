package dev.aviary.shared.column;

import java.util.Arrays;

/** Bit sets in plain long arrays: bit {@code i} is in word {@code i / 64}, lowest first. */
public final class Bits {
    private Bits() {}

    public static int words(int bits) {
        return (bits + 63) >>> 6;
    }

    public static boolean get(long[] words, int bit) {
        return (words[bit >>> 6] & 1L << bit) != 0;
    }

    public static void set(long[] words, int bit) {
        words[bit >>> 6] |= 1L << bit;
    }

    /** Sets the first {@code bits} bits, and clears the rest of the last word. */
    public static void setFirst(long[] words, int bits) {
        Arrays.fill(words, 0, bits >>> 6, -1L);
        if ((bits & 63) != 0) {
            words[bits >>> 6] = (1L << bits) - 1;
        }
    }

    /** Counts the set bits in the words that hold the first {@code bits} bits. */
    public static int count(long[] words, int bits) {
        int count = 0;
        for (int w = 0, end = words(bits); w < end; w++) {
            count += Long.bitCount(words[w]);
        }
        return count;
    }

    /** Lists the set bits in the words that hold the first {@code bits} bits, and returns how many there are. */
    public static int positions(long[] words, int bits, int[] into) {
        int count = 0;
        for (int w = 0, end = words(bits); w < end; w++) {
            count = positions(words[w], w << 6, into, count);
        }
        return count;
    }

    /** Adds the set bits of one word, counted from {@code firstBit}, to a list of {@code count}; returns its new size. */
    public static int positions(long word, int firstBit, int[] into, int count) {
        for (long rest = word; rest != 0; rest &= rest - 1) {
            into[count++] = firstBit + Long.numberOfTrailingZeros(rest);
        }
        return count;
    }

    /** The bits of word {@code w} that are among the first {@code bits}, of which it holds at least one. */
    public static long within(int bits, int w) {
        return -1L >>> Math.max(0, ((w + 1) << 6) - bits);
    }

    /** From 1 to 64 bits, starting at any bit, as the low bits of a word. */
    public static long slice(long[] words, int from, int count) {
        int shift = from & 63;
        long bits = words[from >>> 6] >>> shift | (shift + count > 64 ? words[(from >>> 6) + 1] << -shift : 0);
        return bits & -1L >>> -count;
    }
}
