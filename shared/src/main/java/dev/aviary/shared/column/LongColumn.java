package dev.aviary.shared.column;

import java.util.Arrays;

/**
 * The long lane. It may carry bounds on its values that are not NULL, which let a kernel drop overflow checks and let
 * grouping use an array. Bounds are safe, not tight; without any they span all longs.
 */
public final class LongColumn extends Column {
    private long[] values = {};
    private long min = Long.MIN_VALUE;
    private long max = Long.MAX_VALUE;

    /** The backing array, which may be longer than the column. */
    public long[] values() {
        return values;
    }

    public long get(int row) {
        return values[row];
    }

    /** Whether a row of a BOOLEAN column is true: neither false nor NULL. */
    public boolean isTrue(int row) {
        return values[row] != 0 && !isNull(row);
    }

    /** Makes this a column of {@code rows} rows with no NULLs or bounds, and returns the array to fill. */
    public long[] reset(int rows) {
        clear();
        extend(rows);
        return values;
    }

    public void append(long value) {
        int at = extend(1);
        values[at] = value;
    }

    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    public boolean bounded() {
        return min != Long.MIN_VALUE || max != Long.MAX_VALUE;
    }

    /** Promises that every value that is not NULL lies in {@code [min, max]}, until the column next changes. */
    public void bound(long min, long max) {
        this.min = min;
        this.max = max;
    }

    /** True if every row is known to hold {@link #min()}. */
    public boolean constant() {
        return min == max && !hasNulls();
    }

    @Override
    public LongColumn emptyLike() {
        return new LongColumn();
    }

    @Override
    long valueBytes() {
        return 8L * values.length;
    }

    @Override
    void appendPlaceholder() {
        append(0);
    }

    @Override
    void appendValues(Column source, int[] rows, int count) {
        LongColumn longs = (LongColumn) source;
        int at = extendWithin(longs, count);
        long[] from = longs.values;
        long[] to = values;
        for (int i = 0; i < count; i++) {
            to[at + i] = from[rows[i]];
        }
    }

    @Override
    void appendValues(Column source, int from, int count) {
        LongColumn longs = (LongColumn) source;
        int at = extendWithin(longs, count);
        System.arraycopy(longs.values, from, values, at, count);
    }

    private int extendWithin(LongColumn source, int count) {
        long newMin = size == 0 ? source.min : Math.min(min, source.min);
        long newMax = size == 0 ? source.max : Math.max(max, source.max);
        int at = extend(count);
        bound(newMin, newMax);
        return at;
    }

    private int extend(int count) {
        if (values.length - size < count) {
            values = Arrays.copyOf(values, grown(values.length, (long) size + count));
        }
        bound(Long.MIN_VALUE, Long.MAX_VALUE);
        size += count;
        return size - count;
    }
}
