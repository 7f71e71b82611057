package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import java.util.Arrays;

/** Sums doubles, in whatever order they come. */
final class DoubleSumAccumulator implements Accumulator {
    private final DoubleColumn out = new DoubleColumn();
    private double[] sums = {};

    @Override
    public void ensure(int groups) {
        if (sums.length < groups) {
            sums = Arrays.copyOf(sums, Accumulator.capacityFor(groups));
        }
    }

    @Override
    public void update(Column column, Groups groups) {
        double[] values = ((DoubleColumn) column).values();
        if (column.hasNulls()) {
            addPresent(values, column.nullBits(), groups.each(), groups.rows);
        } else if (groups.uniform) {
            sums[groups.ids[0]] += total(values, groups.rows);
        } else {
            int[] ids = groups.ids;
            for (int row = 0; row < groups.rows; row++) {
                sums[ids[row]] += values[row];
            }
        }
    }

    @Override
    public Column states(int firstGroup, int count) {
        System.arraycopy(sums, firstGroup, out.reset(count), 0, count);
        return out;
    }

    @Override
    public long retainedBytes() {
        return 8L * sums.length;
    }

    private void addPresent(double[] values, long[] nulls, int[] ids, int rows) {
        for (int w = 0, end = Bits.words(rows); w < end; w++) {
            for (long bits = ~nulls[w] & Bits.within(rows, w); bits != 0; bits &= bits - 1) {
                int row = w << 6 | Long.numberOfTrailingZeros(bits);
                sums[ids[row]] += values[row];
            }
        }
    }

    /** Four running sums, because the compiler may not reorder floating-point additions by itself. */
    private static double total(double[] values, int rows) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int row = 0;
        for (; row + 4 <= rows; row += 4) {
            a += values[row];
            b += values[row + 1];
            c += values[row + 2];
            d += values[row + 3];
        }
        for (; row < rows; row++) {
            a += values[row];
        }
        return (a + b) + (c + d);
    }
}
