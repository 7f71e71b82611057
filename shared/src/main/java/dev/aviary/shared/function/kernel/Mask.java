package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import java.util.Arrays;

/**
 * Some rows of a batch. Each row's flag is a whole long, 0 or 1, so that masks combine with booleans and blend values
 * in loops that the compiler vectorizes.
 */
public final class Mask {
    private long[] flags = {};
    private int rows;

    /** How many flags are known to be set, from the first on. */
    private int leadingSet;

    /** The backing array, which may be longer than the batch. */
    public long[] flags() {
        return flags;
    }

    public boolean has(int row) {
        return flags[row] != 0;
    }

    public boolean isEmpty() {
        for (int row = 0; row < rows; row++) {
            if (flags[row] != 0) {
                return false;
            }
        }
        return true;
    }

    public void selectAll(int count) {
        if (count > leadingSet) {
            Arrays.fill(reset(count), 0, count, 1);
            leadingSet = count;
        }
        rows = count;
    }

    public void copyFrom(Mask other) {
        System.arraycopy(other.flags, 0, reset(other.rows), 0, other.rows);
    }

    /** Takes out the rows where a boolean column has a value, and makes {@code taken} those rows. */
    public void takeWhere(LongColumn booleans, boolean value, Mask taken) {
        long[] values = booleans.values();
        long[] from = flags;
        long[] to = taken.reset(rows);
        long flip = value ? 0 : 1;
        for (int row = 0; row < rows; row++) {
            to[row] = from[row] & (values[row] ^ flip);
        }
        taken.removeNulls(booleans);
        remove(taken);
    }

    /** Takes out the rows where a column is not NULL, and makes {@code taken} those rows. */
    public void takeWhereNotNull(Column column, Mask taken) {
        taken.copyFrom(this);
        taken.removeNulls(column);
        remove(taken);
    }

    /** Makes NULL in the target those of these rows whose bit is set. */
    public void copyNulls(long[] nullBits, Column target) {
        for (int word = 0; word < Bits.words(rows); word++) {
            if (nullBits[word] != 0) {
                int first = word << 6;
                long packed = 0;
                for (int row = Math.min(rows, first + 64) - 1; row >= first; row--) {
                    packed = packed << 1 | flags[row];
                }
                target.setNulls(first, nullBits[word] & packed);
            }
        }
    }

    private void remove(Mask subset) {
        long[] mine = flags;
        long[] theirs = subset.flags;
        for (int row = 0; row < rows; row++) {
            mine[row] ^= theirs[row];
        }
        leadingSet = 0;
    }

    private void removeNulls(Column column) {
        Nulls.fill(column, flags, 0);
    }

    private long[] reset(int count) {
        if (flags.length < count) {
            flags = new long[count];
        }
        rows = count;
        leadingSet = 0;
        return flags;
    }
}
