package dev.aviary.worker.aggregate;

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
    /** A bound above this would use up the headroom quickly, so the values themselves are measured. */
    private static final long LOOSE_BOUND = 1L << 32;

    private final WideColumn out = new WideColumn();
    private long[] small = {};

    /** Lower and upper word by group, or empty while unused. */
    private long[] carried = {};

    /** How much any group's small sum can still grow, up or down. */
    private long headroom = Long.MAX_VALUE;

    @Override
    public void ensure(int groups) {
        if (small.length < groups) {
            small = Arrays.copyOf(small, Accumulator.capacityFor(groups));
        }
    }

    @Override
    public void update(Column column, Groups groups) {
        LongColumn values = (LongColumn) column;
        long bound = Math.abs(values.min()) | Math.abs(values.max());
        if ((bound < LOOSE_BOUND && takeHeadroom(bound, groups.rows))
                || takeHeadroom(largestMagnitude(values), groups.rows)) {
            groups.addValues(values, small);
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
}
