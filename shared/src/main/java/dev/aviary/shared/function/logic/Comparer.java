package dev.aviary.shared.function.logic;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.time.Intervals;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import dev.aviary.shared.type.Lane;
import java.util.Arrays;

/** Compares two columns of one type row by row, whatever is NULL. The loops over longs have no branches. */
final class Comparer {
    private static final long INFINITY_BITS = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    private final DataType type;
    private final LongColumn leftKeys = new LongColumn();
    private final LongColumn rightKeys = new LongColumn();

    Comparer(DataType type) {
        this.type = type;
    }

    /** Longs that are ordered as the values of a long or double column are. */
    static LongColumn keys(Column column, LongColumn scratch) {
        if (column instanceof LongColumn longs) {
            return longs;
        }
        double[] values = ((DoubleColumn) column).values();
        long[] keys = scratch.reset(column.size());
        for (int row = 0, rows = column.size(); row < rows; row++) {
            keys[row] = key(values[row]);
        }
        return scratch;
    }

    /** Sign and magnitude become two's complement. That joins the zeros, and every NaN lands above infinity. */
    static long key(double value) {
        long bits = Double.doubleToRawLongBits(value);
        long magnitude = Math.min(bits & Long.MAX_VALUE, INFINITY_BITS + 1);
        long negative = (bits & (magnitude - INFINITY_BITS - 1)) >> 63;
        return (magnitude ^ negative) - negative;
    }

    boolean hasKeys() {
        return type.lane() == Lane.LONG || type.lane() == Lane.DOUBLE;
    }

    /** Writes 1 or 0 for each row, and bounds the result. */
    LongColumn compare(Comparison comparison, Column left, Column right, LongColumn result) {
        return switch (comparison) {
            case NOT_EQUAL -> differ(left, right, 0, result);
            case EQUAL -> differ(left, right, 1, result);
            case LESS -> less(left, right, 0, result);
            case GREATER_OR_EQUAL -> less(left, right, 1, result);
            case GREATER -> less(right, left, 0, result);
            case LESS_OR_EQUAL -> less(right, left, 1, result);
        };
    }

    /** The order of two values of a type without {@link #keys}. */
    int order(Column first, int firstRow, Column second, int secondRow) {
        if (first instanceof TextColumn text) {
            return text.compare(firstRow, (TextColumn) second, secondRow);
        }
        WideColumn left = (WideColumn) first;
        WideColumn right = (WideColumn) second;
        if (type.kind() == DataType.Kind.INTERVAL) {
            return Intervals.compare(
                    Interval.fromWords(left.high(firstRow), left.low(firstRow)),
                    Interval.fromWords(right.high(secondRow), right.low(secondRow)));
        }
        return WideColumn.compare(left.high(firstRow), left.low(firstRow), right.high(secondRow), right.low(secondRow));
    }

    private LongColumn differ(Column left, Column right, long flip, LongColumn result) {
        if (hasKeys()) {
            return differ(keys(left, leftKeys), keys(right, rightKeys), flip, result);
        }
        long[] out = result.values();
        if (left instanceof TextColumn a && right instanceof TextColumn b) {
            for (int row = 0; row < result.size(); row++) {
                boolean same = Arrays.equals(a.bytes(), a.start(row), a.end(row), b.bytes(), b.start(row), b.end(row));
                out[row] = (same ? 0 : 1) ^ flip;
            }
        } else {
            for (int row = 0; row < result.size(); row++) {
                out[row] = (order(left, row, right, row) == 0 ? 0 : 1) ^ flip;
            }
        }
        return Range.BOOLEAN.bound(result);
    }

    private LongColumn less(Column left, Column right, long flip, LongColumn result) {
        if (hasKeys()) {
            return less(keys(left, leftKeys), keys(right, rightKeys), flip, result);
        }
        long[] out = result.values();
        for (int row = 0; row < result.size(); row++) {
            out[row] = (order(left, row, right, row) >>> 31) ^ flip;
        }
        return Range.BOOLEAN.bound(result);
    }

    private static LongColumn differ(LongColumn left, LongColumn right, long flip, LongColumn result) {
        if (left.max() < right.min() || left.min() > right.max()) {
            return Range.fill(result, 1 ^ flip);
        }
        if (left.min() == right.max() && left.max() == right.min()) {
            return Range.fill(result, flip);
        }
        long[] a = left.values();
        long[] b = right.values();
        long[] out = result.values();
        for (int row = 0, rows = result.size(); row < rows; row++) {
            long difference = a[row] - b[row];
            out[row] = ((difference | -difference) >>> 63) ^ flip;
        }
        return Range.BOOLEAN.bound(result);
    }

    private static LongColumn less(LongColumn left, LongColumn right, long flip, LongColumn result) {
        if (left.max() < right.min() || left.min() >= right.max()) {
            return Range.fill(result, (left.max() < right.min() ? 1 : 0) ^ flip);
        }
        long[] a = left.values();
        long[] b = right.values();
        long[] out = result.values();
        for (int row = 0, rows = result.size(); row < rows; row++) {
            // The sign of the difference, turned over where the subtraction overflowed.
            long difference = a[row] - b[row];
            long overflow = (a[row] ^ b[row]) & (a[row] ^ difference);
            out[row] = ((difference ^ overflow) >>> 63) ^ flip;
        }
        return Range.BOOLEAN.bound(result);
    }
}
