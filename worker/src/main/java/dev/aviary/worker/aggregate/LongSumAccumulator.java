package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.WideColumn;
import java.util.Arrays;

/**
 * Sums the long lane exactly, in 128 bits.
 *
 * <p>A group's sum is {@code small + carried}. Rows are added to {@code small} with no overflow check for as long as
 * their bounds prove that no group can overflow. Only then, which most data never sees, do they go to {@code carried}.
 */
final class LongSumAccumulator implements Accumulator {
    private final WideColumn out = new WideColumn();
    private long[] small = {};

    /** Lower and upper word by group, or empty while unused. */
    private long[] carried = {};

    /** How much any group's small sum can still grow, up or down. */
    private long headroom = Long.MAX_VALUE;

    /** Adds the values that are not NULL to their groups' sums, modulo 2^64. */
    static void addWrapping(LongColumn column, Groups groups, long[] sums) {
        long[] values = column.values();
        int rows = groups.rows;
        int nulls = column.hasNulls() ? Bits.count(column.nullBits(), rows) : 0;
        if (nulls > rows / 3) {
            addWhere(column, -1L, 1, groups, sums);
            return;
        }
        if (groups.uniform) {
            sums[groups.ids[0]] += total(values, rows);
        } else {
            addEach(values, groups.ids, rows, sums);
        }
        // A few NULLs are cheaper to take back than to test for.
        if (nulls > 0) {
            addWhere(column, 0, -1, groups, sums);
        }
    }

    @Override
    public void ensure(int groups) {
        if (small.length < groups) {
            small = Arrays.copyOf(small, Accumulator.capacityFor(groups));
        }
    }

    @Override
    public void update(Column column, Groups groups) {
        LongColumn values = (LongColumn) column;
        if (takeHeadroom(largestMagnitude(values), groups.rows)) {
            addWrapping(values, groups, small);
            return;
        }
        int[] ids = groups.each();
        for (int row = 0; row < groups.rows; row++) {
            if (!values.isNull(row)) {
                carry(ids[row], values.get(row) >> 63, values.get(row));
            }
        }
    }

    @Override
    public void merge(Column column, Groups groups) {
        WideColumn states = (WideColumn) column;
        int[] ids = groups.each();
        for (int row = 0; row < groups.rows; row++) {
            if (!states.isNull(row)) {
                long low = states.low(row);
                if (states.high(row) == low >> 63 && takeHeadroom(Math.abs(low), 1)) {
                    small[ids[row]] += low;
                } else {
                    carry(ids[row], states.high(row), low);
                }
            }
        }
    }

    @Override
    public Column states(int firstGroup, int count) {
        long[] words = out.reset(count);
        for (int i = 0; i < count; i++) {
            int group = firstGroup + i;
            words[2 * i] = small[group];
            words[2 * i + 1] = small[group] >> 63;
            if (2 * group < carried.length) {
                add(words, i, carried[2 * group + 1], carried[2 * group]);
            }
        }
        return out;
    }

    @Override
    public long retainedBytes() {
        return 8L * (small.length + carried.length);
    }

    /** An upper bound, or a negative number if there is none below 2^63. */
    private static long largestMagnitude(LongColumn column) {
        if (column.bounded()) {
            return Math.abs(column.min()) | Math.abs(column.max());
        }
        long bits = 0;
        long[] values = column.values();
        for (int row = 0; row < column.size(); row++) {
            bits |= values[row] ^ values[row] >> 63;
        }
        return bits + 1;
    }

    private boolean takeHeadroom(long magnitude, int rows) {
        if (magnitude < 0 || magnitude > (rows == 1 ? headroom : headroom / rows)) {
            return false;
        }
        headroom -= magnitude * rows;
        return true;
    }

    private void carry(int group, long high, long low) {
        if (carried.length < 2 * small.length) {
            carried = Arrays.copyOf(carried, 2 * small.length);
        }
        add(carried, group, high, low);
    }

    private static void add(long[] words, int index, long high, long low) {
        words[2 * index] += low;
        words[2 * index + 1] += high + (Long.compareUnsigned(words[2 * index], low) < 0 ? 1 : 0);
    }

    private static long total(long[] values, int rows) {
        long total = 0;
        for (int row = 0; row < rows; row++) {
            total += values[row];
        }
        return total;
    }

    private static void addEach(long[] values, int[] ids, int rows, long[] sums) {
        for (int row = 0; row < rows; row++) {
            sums[ids[row]] += values[row];
        }
    }

    /** Adds {@code sign} times the values of the NULL rows, or with {@code flip} all ones, of the other rows. */
    private static void addWhere(LongColumn column, long flip, long sign, Groups groups, long[] sums) {
        long[] nulls = column.nullBits();
        long[] values = column.values();
        int[] ids = groups.ids;
        int rowMask = groups.uniform ? 0 : -1;
        for (int w = 0, end = Bits.words(groups.rows); w < end; w++) {
            for (long bits = (nulls[w] ^ flip) & Bits.within(groups.rows, w); bits != 0; bits &= bits - 1) {
                int row = w << 6 | Long.numberOfTrailingZeros(bits);
                sums[ids[row & rowMask]] += sign * values[row];
            }
        }
    }
}
