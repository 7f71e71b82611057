package dev.aviary.shared.parquet.encoding;

import java.util.Arrays;

/** A growing, reusable array of dictionary indices. Spare elements follow them, which decoders may overwrite. */
public final class Indices {
    private static final int SLACK = 64;

    private int[] array = new int[SLACK];
    private int size;

    /** The backing array, until it next grows. */
    public int[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Adds indices for the caller to fill, and returns where they start. */
    public int extend(int count) {
        int start = size;
        size += count;
        if (size > array.length - SLACK) {
            array = Arrays.copyOf(array, Math.max(size, 2 * start) + SLACK);
        }
        return start;
    }

    /** Adds {@code first}, {@code first + 1} and so on. */
    public void addSequence(int first, int count) {
        int at = extend(count);
        int[] all = array;
        for (int i = 0; i < count; i++) {
            all[at + i] = first + i;
        }
    }

    /** Whether every index from a position on is below a limit. */
    public boolean below(int limit, int from) {
        int[] all = array;
        int signs = 0;
        for (int i = from; i < size; i++) {
            signs |= all[i] | (limit - 1 - all[i]);
        }
        return signs >= 0;
    }
}
