package dev.aviary.worker.filter;

import dev.aviary.shared.column.PackedChunk;

/** Widens packed elements into lanes. Each loop is simple enough for the compiler to vectorize. */
public final class Unpack {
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

    /** Writes how far above {@code origin} each of {@code count} rows is, which must fit an int. */
    public static void offsets(PackedChunk chunk, long origin, int from, int count, int[] into) {
        int base = (int) (chunk.base() - origin);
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
                System.arraycopy(ints, from, into, 0, count);
                for (int i = 0; i < count; i++) {
                    into[i] += base;
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    into[i] = (int) (chunk.get(from + i) - origin);
                }
            }
        }
    }
}
