package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import java.util.Arrays;

/** Counts rows, or only the NULL ones. */
final class CountAccumulator implements Accumulator {
    private final boolean onlyNulls;
    private final LongColumn out = new LongColumn();
    private long[] counts = {};

    CountAccumulator(boolean onlyNulls) {
        this.onlyNulls = onlyNulls;
    }

    @Override
    public void ensure(int groups) {
        if (counts.length < groups) {
            counts = Arrays.copyOf(counts, Accumulator.capacityFor(groups));
        }
    }

    @Override
    public void update(Column values, Groups groups) {
        if (onlyNulls) {
            countNulls(values, groups);
        } else {
            groups.countRows(counts);
        }
    }

    @Override
    public void merge(Column states, Groups groups) {
        groups.addValues((LongColumn) states, counts);
    }

    @Override
    public Column states(int firstGroup, int count) {
        System.arraycopy(counts, firstGroup, out.reset(count), 0, count);
        return out;
    }

    @Override
    public long retainedBytes() {
        return 8L * counts.length;
    }

    private void countNulls(Column values, Groups groups) {
        if (!values.hasNulls()) {
            return;
        }
        long[] nulls = values.nullBits();
        if (groups.uniform) {
            counts[groups.ids[0]] += Bits.count(nulls, groups.rows);
            return;
        }
        for (int w = 0, end = Bits.words(groups.rows); w < end; w++) {
            for (long bits = nulls[w]; bits != 0; bits &= bits - 1) {
                counts[groups.ids[w << 6 | Long.numberOfTrailingZeros(bits)]]++;
            }
        }
    }
}
