package dev.aviary.shared.parquet;

import dev.aviary.shared.column.PackedChunk;

/** The loops that fill the array of a {@link PackedChunk}, one for each width. */
final class Packing {
    private Packing() {}

    /** Each value less the base, in an array of the width. */
    static Object narrow(long[] values, int count, long base, int width) {
        Object elements = PackedChunk.allocate(width, count);
        switch (elements) {
            case byte[] out -> {
                for (int i = 0; i < out.length; i++) {
                    out[i] = (byte) (values[i] - base);
                }
            }
            case short[] out -> {
                for (int i = 0; i < out.length; i++) {
                    out[i] = (short) (values[i] - base);
                }
            }
            case int[] out -> {
                for (int i = 0; i < out.length; i++) {
                    out[i] = (int) (values[i] - base);
                }
            }
            default -> System.arraycopy(values, 0, elements, 0, count);
        }
        return elements;
    }

    /** The table's element for each index, in an array of the table's width. */
    static Object lookUp(Object table, int[] indices, int count) {
        return switch (table) {
            case byte[] bytes -> lookUp(bytes, indices, new byte[count]);
            case short[] shorts -> lookUp(shorts, indices, new short[count]);
            case int[] ints -> lookUp(ints, indices, new int[count]);
            default -> lookUp((long[]) table, indices, new long[count]);
        };
    }

    private static byte[] lookUp(byte[] table, int[] indices, byte[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = table[indices[i]];
        }
        return out;
    }

    private static short[] lookUp(short[] table, int[] indices, short[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = table[indices[i]];
        }
        return out;
    }

    private static int[] lookUp(int[] table, int[] indices, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = table[indices[i]];
        }
        return out;
    }

    private static long[] lookUp(long[] table, int[] indices, long[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = table[indices[i]];
        }
        return out;
    }
}
