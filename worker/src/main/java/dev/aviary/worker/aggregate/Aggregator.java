package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.key.GroupTable;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The groups and states that one thread holds. Batches go in as the keys and then one column for each state. */
public final class Aggregator {
    private final StateLayout layout;
    private final int keyCount;
    private final GroupTable table;
    private final Accumulator[] accumulators;
    private final Groups groups = new Groups();

    public Aggregator(StateLayout layout, Run run, long expectedRows) {
        this.layout = layout;
        Sizing sizing = new Sizing(run.thresholds(), expectedRows, run.spareBytesPerThread());
        keyCount = layout.keyTypes().size();
        table = new GroupTable(layout.keyTypes(), sizing.arraySlots());
        accumulators = layout.states().stream()
                .map(slot -> Accumulator.of(slot, sizing))
                .toArray(Accumulator[]::new);
    }

    /** Adds rows of keys and the states' arguments. */
    public void update(Batch batch) {
        assignGroups(batch);
        for (int s = 0; s < accumulators.length; s++) {
            accumulators[s].update(batch.column(keyCount + s), groups);
        }
    }

    /** Adds rows of keys and states. */
    public void merge(Batch batch) {
        assignGroups(batch);
        for (int s = 0; s < accumulators.length; s++) {
            accumulators[s].merge(batch.column(keyCount + s), groups);
        }
    }

    /** A row for each group, and then one for each member of a set. */
    public BatchStream states() {
        List<BatchStream> parts = new ArrayList<>(List.of(rowForEachGroup(false)));
        for (int s = 0; s < accumulators.length; s++) {
            if (accumulators[s] instanceof DistinctAccumulator set) {
                parts.add(rowForEachMember(set, keyCount + s));
            }
        }
        return Streams.concat(parts);
    }

    public BatchStream results() {
        return rowForEachGroup(true);
    }

    /** Makes the one group that an aggregate without keys has even over no rows. */
    void ensureTotalRow() {
        assignGroups(new Batch(1, new Column[0]));
    }

    /** The size of the largest hash table here. */
    int hashedEntries() {
        int entries = table.hashedEntries();
        for (Accumulator accumulator : accumulators) {
            if (accumulator instanceof DistinctAccumulator set) {
                entries = Math.max(entries, set.hashedEntries());
            }
        }
        return entries;
    }

    long retainedBytes() {
        long bytes = table.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    private void assignGroups(Batch batch) {
        table.assign(new Batch(batch.rows(), Arrays.copyOf(batch.columns(), keyCount)), groups.ids);
        groups.begin(batch.rows(), table.uniform(), table.size());
        for (Accumulator accumulator : accumulators) {
            accumulator.ensure(groups.count);
        }
    }

    private BatchStream rowForEachGroup(boolean finish) {
        BatchStream keys = table.keys().stream();
        int[] firstGroup = {0};
        return () -> {
            Batch some = keys.next();
            if (some == null) {
                return null;
            }
            Column[] columns = Arrays.copyOf(some.columns(), layout.width());
            for (int s = 0; s < accumulators.length; s++) {
                columns[keyCount + s] = finish
                        ? accumulators[s].finish(firstGroup[0], some.rows())
                        : accumulators[s].states(firstGroup[0], some.rows());
            }
            firstGroup[0] += some.rows();
            return new Batch(some.rows(), columns);
        };
    }

    private BatchStream rowForEachMember(DistinctAccumulator set, int setColumn) {
        BatchStream members = set.members();
        List<DataType> types = layout.storedTypes();
        RowBuffer keys = new RowBuffer();
        int[] ids = new int[Batch.MAX_ROWS];
        return () -> {
            Batch some = members.next();
            if (some == null) {
                return null;
            }
            Batch theirKeys = keys.gather(table.keys().batch(), DistinctAccumulator.groupIds(some, ids), some.rows());
            Column[] columns = Arrays.copyOf(theirKeys.columns(), layout.width());
            for (int c = keyCount; c < columns.length; c++) {
                columns[c] = c == setColumn ? some.column(1) : Cells.repeat(null, types.get(c), some.rows());
            }
            return new Batch(some.rows(), columns);
        };
    }
}
