package dev.aviary.shared.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The double lane. */
public final class DoubleColumn extends Column {
    private double[] values = {};

    /** Takes over arrays that their maker will not touch again. */
    public static DoubleColumn wrap(double[] values, int rows, long @Nullable [] nullBits) {
        DoubleColumn column = new DoubleColumn();
        column.values = values;
        column.size = rows;
        column.adoptNullBits(nullBits);
        return column;
    }

    /** Orders as SQL does: the two zeros are equal, and NaN equals itself and is above everything else. */
    public static int compare(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    /** The backing array, which may be longer than the column. */
    public double[] values() {
        return values;
    }

    public double get(int row) {
        return values[row];
    }

    /** Makes this a column of {@code rows} rows with no NULLs, and returns the array to fill. */
    public double[] reset(int rows) {
        clear();
        extend(rows);
        return values;
    }

    public void append(double value) {
        int at = extend(1);
        values[at] = value;
    }

    @Override
    public DoubleColumn emptyLike() {
        return new DoubleColumn();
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
        int at = extend(count);
        double[] from = ((DoubleColumn) source).values;
        double[] to = values;
        for (int i = 0; i < count; i++) {
            to[at + i] = from[rows[i]];
        }
    }

    @Override
    void appendValues(Column source, int from, int count) {
        int at = extend(count);
        System.arraycopy(((DoubleColumn) source).values, from, values, at, count);
    }

    private int extend(int count) {
        if (values.length - size < count) {
            values = Arrays.copyOf(values, grown(values.length, (long) size + count));
        }
        size += count;
        return size - count;
    }
}
