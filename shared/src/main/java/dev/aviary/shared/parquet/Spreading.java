package dev.aviary.shared.parquet;

/** Pages leave NULLs out. These loops give each row its place again. */
final class Spreading {
    private Spreading() {}

    /** Moves the indices of the rows that have values to those rows, and gives index 0 to the others. */
    static void indices(int[] dense, long[] nullBits, int rows, int[] into) {
        int from = 0;
        for (int row = 0; row < rows; row += Long.SIZE) {
            long nulls = nullBits[row >>> 6];
            for (int i = 0; i < Long.SIZE; i++, nulls >>>= 1) {
                int isNull = (int) nulls & 1;
                into[row + i] = dense[from] & (isNull - 1);
                from += 1 - isNull;
            }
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
