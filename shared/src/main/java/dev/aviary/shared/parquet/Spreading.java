package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Vectors;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** Pages leave NULLs out. These loops give each row its place again. */
final class Spreading {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

    private Spreading() {}

    /**
     * Moves the indices of the rows that have values to those rows, and gives index 0 to the others. Both arrays need
     * 64 spare elements.
     */
    static void indices(int[] dense, long[] nullBits, int rows, int[] into) {
        int from = 0;
        for (int row = 0; row < rows; row += Long.SIZE) {
            long present = ~nullBits[row >>> 6];
            if (Vectors.COMPRESS) {
                expand(dense, from, present, into, row);
            } else {
                scatter(dense, from, present, into, row);
            }
            from += Long.bitCount(present);
        }
    }

    private static void expand(int[] dense, int start, long present, int[] into, int row) {
        for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
            int from = start + Long.bitCount(present & ((1L << lane) - 1));
            IntVector.fromArray(INTS, dense, from)
                    .expand(VectorMask.fromLong(INTS, present >>> lane))
                    .intoArray(into, row + lane);
        }
    }

    static void scatter(int[] dense, int start, long present, int[] into, int row) {
        Arrays.fill(into, row, row + Long.SIZE, 0);
        int from = start;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            into[row + Long.numberOfTrailingZeros(rest)] = dense[from++];
        }
    }

    /** The offsets of strings by row. A NULL is empty, so the bytes stay where they are. */
    static int[] offsets(int[] dense, long[] nullBits, int rows) {
        int[] offsets = new int[rows + 1];
        int seen = 0;
        for (int row = 0; row < rows; row++) {
            seen += (int) (~nullBits[row >>> 6] >>> row) & 1;
            offsets[row + 1] = dense[seen];
        }
        return offsets;
    }
}
