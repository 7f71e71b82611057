package dev.aviary.shared.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;

/**
 * A table and its files.
 *
 * @param partitionColumnIds the columns whose values come from the partition and not from its files
 * @param external where someone else keeps the files; null for a table of Aviary's own
 * @param partitions by id. Each has a file at least, and a table without partition columns has at most one
 * @param commits how many commits have changed the files. It paces background refresh, and never decides coverage
 */
public record Table(
        long id,
        QualifiedName name,
        List<TableColumn> columns,
        List<Integer> partitionColumnIds,
        @Nullable ExternalSource external,
        PSortedMap<Long, Partition> partitions,
        long commits)
        implements Relation {

    public TableColumn column(int columnId) {
        return columns.stream()
                .filter(column -> column.id() == columnId)
                .findFirst()
                .orElseThrow();
    }

    public List<TableColumn> partitionColumns() {
        return partitionColumnIds.stream().map(this::column).toList();
    }
}
