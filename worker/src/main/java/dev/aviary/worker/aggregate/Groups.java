package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.LongColumn;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The group of each row of one batch, and the loops that add rows to their groups' totals. */
final class Groups {
    /**
     * With few groups, rows that follow each other often add to the same total, and each waits for the last one's store.
     * So each group gets several totals, which rows take in turn.
     */
    private static final int FEW = 48;

    private static final int COPIES = 4;
    private static final int[] COPY_BY_ROW =
            IntStream.range(0, Batch.MAX_ROWS).map(row -> row % COPIES).toArray();

    final int[] ids = new int[Batch.MAX_ROWS];
    int rows;

    /** Every row is in group {@code ids[0]}, and the other ids are not written. */
    boolean uniform;

    /** How many groups there are so far. */
    int count;

    private int[] copyIds = {};
    private final long[] copies = new long[FEW * COPIES];
    private boolean copyIdsWritten;

    /** Says that the ids are those of a new batch. */
    void begin(int batchRows, boolean allOneGroup, int groupCount) {
        rows = batchRows;
        uniform = allOneGroup;
        count = groupCount;
        copyIdsWritten = false;
    }

    /** The ids of all rows, for code that has no shortcut for a uniform batch. */
    int[] each() {
        if (uniform) {
            Arrays.fill(ids, 1, rows, ids[0]);
        }
        return ids;
    }

    void countRows(long[] counts) {
        if (uniform) {
            counts[ids[0]] += rows;
        } else if (few()) {
            count(copyIds(), rows, copies);
            foldCopies(counts);
        } else {
            count(ids, rows, counts);
        }
    }

    /** Adds the values that are not NULL to their groups' sums, modulo 2^64. */
    void addValues(LongColumn column, long[] sums) {
        long[] values = column.values();
        int nulls = column.hasNulls() ? Bits.count(column.nullBits(), rows) : 0;
        if (nulls > rows / 3) {
            addWhere(column, -1L, 1, sums);
            return;
        }
        if (uniform) {
            sums[ids[0]] += total(values, rows);
        } else if (few()) {
            add(values, copyIds(), rows, copies);
            foldCopies(sums);
        } else {
            add(values, ids, rows, sums);
        }
        // A few NULLs are cheaper to take back than to test for.
        if (nulls > 0) {
            addWhere(column, 0, -1, sums);
        }
    }

    private boolean few() {
        return count <= FEW && rows > FEW * COPIES;
    }

    private int[] copyIds() {
        if (!copyIdsWritten) {
            int[] spread = copyIds.length == 0 ? new int[Batch.MAX_ROWS] : copyIds;
            for (int row = 0; row < rows; row++) {
                spread[row] = ids[row] * COPIES + COPY_BY_ROW[row];
            }
            copyIds = spread;
            copyIdsWritten = true;
        }
        return copyIds;
    }

    private void foldCopies(long[] totals) {
        for (int copy = 0; copy < count * COPIES; copy++) {
            totals[copy / COPIES] += copies[copy];
            copies[copy] = 0;
        }
    }

    private static void count(int[] ids, int rows, long[] counts) {
        for (int row = 0; row < rows; row++) {
            counts[ids[row]]++;
        }
    }

    private static void add(long[] values, int[] ids, int rows, long[] sums) {
        for (int row = 0; row < rows; row++) {
            sums[ids[row]] += values[row];
        }
    }

    private static long total(long[] values, int rows) {
        long total = 0;
        for (int row = 0; row < rows; row++) {
            total += values[row];
        }
        return total;
    }

    /** Adds {@code sign} times the values of the NULL rows, or with {@code flip} all ones, of the other rows. */
    private void addWhere(LongColumn column, long flip, long sign, long[] sums) {
        long[] nulls = column.nullBits();
        long[] values = column.values();
        int rowMask = uniform ? 0 : -1;
        for (int w = 0, end = Bits.words(rows); w < end; w++) {
            for (long bits = (nulls[w] ^ flip) & Bits.within(rows, w); bits != 0; bits &= bits - 1) {
                int row = w << 6 | Long.numberOfTrailingZeros(bits);
                sums[ids[row & rowMask]] += sign * values[row];
            }
        }
    }
}
