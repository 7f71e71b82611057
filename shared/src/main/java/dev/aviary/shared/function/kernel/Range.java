package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Integers;
import dev.aviary.shared.type.Micros;
import java.util.Arrays;

/** Bounds in the long lane, both included. Where there are no values to bound, any range will do, so none is empty. */
public record Range(long min, long max) {
    public static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    public static final Range BOOLEAN = new Range(0, 1);
    private static final Range NO_VALUES = new Range(0, 0);

    public static Range only(long value) {
        return new Range(value, value);
    }

    public static Range symmetric(long max) {
        return new Range(-max, max);
    }

    /** The values of a type that the long lane can hold. */
    public static Range of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT, SMALLINT, INTEGER -> new Range(Integers.min(type), Integers.max(type));
            case DATE -> symmetric(Integer.MAX_VALUE - 1);
            case TIME -> new Range(0, Micros.DAY);
            case DECIMAL -> ofDigits(type.precision());
            default -> ALL;
        };
    }

    /** The longs with at most this many decimal digits. */
    public static Range ofDigits(int digits) {
        return digits > DataType.MAX_LONG_DECIMAL_DIGITS ? ALL : symmetric(Math.powExact(10L, Math.max(0, digits)) - 1);
    }

    /** What the column's bounds promise. */
    public static Range known(LongColumn column) {
        return column.min() <= column.max() ? new Range(column.min(), column.max()) : NO_VALUES;
    }

    /** The column's own bounds if it has some that lie in the hoped range. Otherwise it is measured. */
    public static Range within(LongColumn column, Range hoped) {
        Range known = known(column);
        return column.bounded() && hoped.contains(known) ? known : measure(column);
    }

    /** The least and greatest of the values that are not NULL. */
    public static Range measure(LongColumn column) {
        long[] values = column.values();
        int rows = column.size();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        if (column.hasNulls()) {
            long[] nulls = column.nullBits();
            for (int row = 0; row < rows; row++) {
                long isNull = -(nulls[row >>> 6] >>> row & 1);
                min = Math.min(min, (values[row] & ~isNull) | (Long.MAX_VALUE & isNull));
                max = Math.max(max, (values[row] & ~isNull) | (Long.MIN_VALUE & isNull));
            }
        } else {
            for (int row = 0; row < rows; row++) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return min <= max ? new Range(min, max) : NO_VALUES;
    }

    public boolean single() {
        return min == max;
    }

    public boolean contains(long value) {
        return value >= min && value <= max;
    }

    public boolean contains(Range other) {
        return other.min >= min && other.max <= max;
    }

    /** True if {@code max - min} is below the limit. */
    public boolean spansLessThan(long limit) {
        return Long.compareUnsigned(max - min, limit) < 0;
    }

    public long clamp(long value) {
        return Math.max(min, Math.min(max, value));
    }

    public Range union(Range other) {
        return new Range(Math.min(min, other.min), Math.max(max, other.max));
    }

    public Range intersect(Range other) {
        return min > other.max || max < other.min ? NO_VALUES : new Range(other.clamp(min), other.clamp(max));
    }

    /** Puts these bounds on a column. */
    public LongColumn bound(LongColumn column) {
        column.bound(min, max);
        return column;
    }

    /** Fills a column with one value, and bounds it. */
    public static LongColumn fill(LongColumn column, long value) {
        Arrays.fill(column.values(), 0, column.size(), value);
        return only(value).bound(column);
    }
}
