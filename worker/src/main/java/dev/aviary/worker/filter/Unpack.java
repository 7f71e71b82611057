package dev.aviary.worker.filter;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.PackedChunk;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** Widens packed elements into lanes. Each loop is simple enough for the compiler to vectorize. */
public final class Unpack {
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

    private Unpack() {}

    /** Writes the values of {@code count} rows from {@code from} on. */
    public static void values(PackedChunk chunk, int from, int count, long[] into) {
        long base = chunk.base();
        switch (chunk.elements()) {
            case byte[] bytes -> {
                for (int i = 0; i < count; i++) {
                    into[i] = bytes[from + i] + base;
                }
            }
            case short[] shorts -> {
                for (int i = 0; i < count; i++) {
                    into[i] = shorts[from + i] + base;
                }
            }
            case int[] ints -> {
                for (int i = 0; i < count; i++) {
                    into[i] = ints[from + i] + base;
                }
            }
            default -> System.arraycopy(chunk.elements(), from, into, 0, count);
        }
    }

    /** Writes the values of the listed rows. */
    public static void values(PackedChunk chunk, int[] rows, int count, long[] into) {
        long base = chunk.base();
        switch (chunk.elements()) {
            case byte[] bytes -> {
                for (int i = 0; i < count; i++) {
                    into[i] = bytes[rows[i]] + base;
                }
            }
            case short[] shorts -> {
                for (int i = 0; i < count; i++) {
                    into[i] = shorts[rows[i]] + base;
                }
            }
            case int[] ints -> {
                for (int i = 0; i < count; i++) {
                    into[i] = ints[rows[i]] + base;
                }
            }
            default -> {
                long[] longs = (long[]) chunk.elements();
                for (int i = 0; i < count; i++) {
                    into[i] = longs[rows[i]];
                }
            }
        }
    }

    /**
     * Moves to the front the first {@code count} values whose bit is set, where value 0 has the first bit of a word.
     * The array has room for whole words of values. Only for processors with {@link Vectors#COMPRESS}.
     */
    public static void squeeze(long[] values, int count, long[] mask, int firstWord) {
        int kept = 0;
        for (int w = 0, end = Bits.words(count); w < end; w++) {
            for (int lane = 0; lane < 64; lane += LONGS.length()) {
                long bits = mask[firstWord + w] >>> lane & (1L << LONGS.length()) - 1;
                LongVector.fromArray(LONGS, values, (w << 6) + lane)
                        .compress(VectorMask.fromLong(LONGS, bits))
                        .intoArray(values, kept);
                kept += Long.bitCount(bits);
            }
        }
    }
}
