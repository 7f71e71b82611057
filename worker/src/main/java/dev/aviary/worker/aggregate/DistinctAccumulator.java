package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.plan.StateKind;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import dev.aviary.worker.key.GroupTable;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Streams;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The set of values of each group: bitmaps while those are compact, and then one table of (group, value) pairs. Its
 * states are its {@link #members()}.
 */
final class DistinctAccumulator implements Accumulator {
    private final StateLayout.Slot slot;
    private final Sizing sizing;
    private final LongColumn groupColumn = new LongColumn();
    private final RowBuffer present = new RowBuffer();
    private final int[] scratch = new int[Batch.MAX_ROWS];
    private @Nullable MemberBitmaps bitmaps;
    private @Nullable GroupTable pairs;
    private @Nullable Accumulator results;
    private int groupCount;

    DistinctAccumulator(StateLayout.Slot slot, Sizing sizing) {
        this.slot = slot;
        this.sizing = sizing;
        Lane lane = slot.argumentType().lane();
        bitmaps = lane == Lane.LONG || lane == Lane.BYTES ? new MemberBitmaps(lane, sizing) : null;
    }

    @Override
    public void ensure(int groups) {
        groupCount = groups;
    }

    @Override
    public void update(Column values, Groups groups) {
        if (values.allNull()) {
            return;
        }
        if (bitmaps != null) {
            if (bitmaps.tryAdd(values, groups)) {
                return;
            }
            Streams.forEach(bitmaps.members(), this::addPairs);
            bitmaps = null;
        }
        int[] ids = groups.each();
        long[] asLongs = groupColumn.reset(groups.rows);
        int count = 0;
        for (int row = 0; row < groups.rows; row++) {
            asLongs[row] = ids[row];
            scratch[count] = row;
            count += values.isNull(row) ? 0 : 1;
        }
        groupColumn.bound(0, groups.count - 1);
        Batch all = new Batch(groups.rows, new Column[] {groupColumn, values});
        addPairs(count == groups.rows ? all : present.gather(all, scratch, count));
    }

    /** A group's own row holds no member. */
    @Override
    public Column states(int firstGroup, int count) {
        return Cells.repeat(null, slot.argumentType(), count);
    }

    @Override
    public Column finish(int firstGroup, int count) {
        if (bitmaps != null && slot.kind() == StateKind.COUNT_DISTINCT) {
            return bitmaps.sizes(firstGroup, count);
        }
        if (results == null) {
            results = aggregateMembers();
        }
        return results.finish(firstGroup, count);
    }

    /** Batches of two columns: a group's id, and one of its members. */
    BatchStream members() {
        if (bitmaps != null) {
            return bitmaps.members();
        }
        return pairs == null ? () -> null : pairs.keys().stream();
    }

    int hashedEntries() {
        return pairs == null ? 0 : pairs.hashedEntries();
    }

    @Override
    public long retainedBytes() {
        return (bitmaps == null ? 0 : bitmaps.retainedBytes()) + (pairs == null ? 0 : pairs.retainedBytes());
    }

    static int[] groupIds(Batch members, int[] into) {
        long[] ids = ((LongColumn) members.column(0)).values();
        for (int row = 0; row < members.rows(); row++) {
            into[row] = (int) ids[row];
        }
        return into;
    }

    private void addPairs(Batch batch) {
        if (pairs == null) {
            pairs = new GroupTable(List.of(DataType.BIGINT, slot.argumentType()), sizing.arraySlots());
        }
        pairs.assign(batch, scratch);
    }

    private Accumulator aggregateMembers() {
        Accumulator accumulator = slot.kind() == StateKind.COUNT_DISTINCT
                ? new CountAccumulator(false)
                : Accumulator.sumOf(slot.argumentType());
        accumulator.ensure(groupCount);
        Groups groups = new Groups();
        Streams.forEach(members(), batch -> {
            groupIds(batch, groups.ids);
            groups.begin(batch.rows(), false, groupCount);
            accumulator.update(batch.column(1), groups);
        });
        return accumulator;
    }
}
