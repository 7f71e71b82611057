package dev.aviary.shared.coverage;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's partitions in the order of their ids, with their values as columns, so that pruning is one evaluation. */
public final class PartitionIndex {
    private static final LoadingCache<Table, PartitionIndex> BY_IDENTITY =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(PartitionIndex::new);

    private final Partition[] partitions;
    private final long[] ids;
    private final long[] rows;
    private final List<DataType> types;
    private final Batch values;

    private PartitionIndex(Table table) {
        partitions = table.partitions().values().toArray(Partition[]::new);
        ids = Arrays.stream(partitions).mapToLong(Partition::id).toArray();
        rows = Arrays.stream(partitions).mapToLong(Partition::rows).toArray();
        types = table.partitionColumns().stream().map(TableColumn::type).toList();
        Column[] columns = types.stream().map(Column::of).toArray(Column[]::new);
        for (Partition partition : partitions) {
            for (int c = 0; c < columns.length; c++) {
                String text = partition.values().get(c);
                Cells.append(columns[c], text == null ? null : ValueText.parse(text, types.get(c), ZoneOffset.UTC));
            }
        }
        values = new Batch(partitions.length, columns);
    }

    public static PartitionIndex of(Table table) {
        return BY_IDENTITY.get(table);
    }

    public int size() {
        return partitions.length;
    }

    public Partition partition(int ordinal) {
        return partitions[ordinal];
    }

    public long id(int ordinal) {
        return ids[ordinal];
    }

    public long rows(int ordinal) {
        return rows[ordinal];
    }

    /** Negative if there is no such partition. */
    public int ordinalOf(long partitionId) {
        return Arrays.binarySearch(ids, partitionId);
    }

    public @Nullable Object value(int ordinal, int partitionColumn) {
        return Cells.get(values.column(partitionColumn), ordinal, types.get(partitionColumn));
    }

    /** The ordinals of the partitions that pass a condition on the partition columns, in order. */
    public int[] select(Expr condition) {
        int[] selected = new int[partitions.length];
        if (condition.equals(Expr.Literal.TRUE) || partitions.length == 0) {
            Arrays.setAll(selected, ordinal -> ordinal);
            return selected;
        }
        LongColumn passed = (LongColumn) Evaluator.compile(condition).evaluate(values);
        int count = 0;
        for (int ordinal = 0; ordinal < selected.length; ordinal++) {
            if (passed.isTrue(ordinal)) {
                selected[count++] = ordinal;
            }
        }
        return Arrays.copyOf(selected, count);
    }
}
