package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.function.time.Intervals;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import java.util.Arrays;

/** The least or greatest of text or wide values. Each new best is appended to one column, which is compacted at times. */
final class ValueExtremeAccumulator implements Accumulator {
    private final DataType type;
    private final int sign;
    private final Column out;

    /** Row 0 is a NULL, at which every group starts. */
    private Column bests;

    private int[] rowByGroup = {};

    ValueExtremeAccumulator(DataType type, boolean max) {
        this.type = type;
        sign = max ? -1 : 1;
        out = Column.of(type);
        bests = Column.of(type);
        bests.appendNull();
    }

    @Override
    public void ensure(int groups) {
        if (rowByGroup.length < groups) {
            rowByGroup = Arrays.copyOf(rowByGroup, Accumulator.capacityFor(groups));
        }
    }

    @Override
    public void update(Column values, Groups groups) {
        int[] ids = groups.each();
        for (int row = 0; row < groups.rows; row++) {
            int best = rowByGroup[ids[row]];
            if (!values.isNull(row) && (best == 0 || sign * compare(values, row, best) < 0)) {
                rowByGroup[ids[row]] = bests.size();
                bests.appendRange(values, row, 1);
            }
        }
        if (bests.size() > 2 * groups.count + Batch.MAX_ROWS) {
            compact(groups.count);
        }
    }

    @Override
    public Column states(int firstGroup, int count) {
        out.clear();
        out.append(bests, Arrays.copyOfRange(rowByGroup, firstGroup, firstGroup + count), count);
        return out;
    }

    @Override
    public long retainedBytes() {
        return 4L * rowByGroup.length + bests.retainedBytes();
    }

    private int compare(Column values, int row, int best) {
        if (values instanceof TextColumn text) {
            return Integer.signum(text.compare(row, (TextColumn) bests, best));
        }
        WideColumn left = (WideColumn) values;
        WideColumn right = (WideColumn) bests;
        if (type.equals(DataType.INTERVAL)) {
            Interval mine = Interval.fromWords(left.high(row), left.low(row));
            return Intervals.compare(mine, Interval.fromWords(right.high(best), right.low(best)));
        }
        return WideColumn.compare(left.high(row), left.low(row), right.high(best), right.low(best));
    }

    private void compact(int groups) {
        Column live = Column.of(type);
        live.appendNull();
        live.append(bests, rowByGroup, groups);
        for (int group = 0; group < groups; group++) {
            rowByGroup[group] = rowByGroup[group] == 0 ? 0 : group + 1;
        }
        bests = live;
    }
}
