package dev.aviary.shared.catalog;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;

/**
 * A table and its files.
 *
 * @param partitionColumnIds the columns whose values come from the partition and not from its files
 * @param external where someone else keeps the files; null for a table of Aviary's own
 * @param partitions by id. Each has a file at least, and a table without partition columns has at most one
 * @param commits how many commits have changed the files. It paces background refresh, and never decides coverage
 * @param partitionIds by the partitions' values
 */
public record Table(
        long id,
        QualifiedName name,
        List<TableColumn> columns,
        List<Integer> partitionColumnIds,
        @Nullable ExternalSource external,
        PSortedMap<Long, Partition> partitions,
        long commits,
        PMap<List<@Nullable String>, Long> partitionIds,
        long nextPartitionId)
        implements Relation {

    /** A table that has never lost a partition. */
    public Table(
            long id,
            QualifiedName name,
            List<TableColumn> columns,
            List<Integer> partitionColumnIds,
            @Nullable ExternalSource external,
            PSortedMap<Long, Partition> partitions,
            long commits) {
        this(
                id,
                name,
                columns,
                partitionColumnIds,
                external,
                partitions,
                commits,
                idsByValues(partitions.values()),
                partitions.isEmpty() ? 0 : partitions.lastKey() + 1);
    }

    public static PMap<List<@Nullable String>, Long> idsByValues(Collection<Partition> partitions) {
        return HashTreePMap.from(partitions.stream().collect(Collectors.toMap(Partition::values, Partition::id)));
    }

    public @Nullable Partition partition(List<@Nullable String> values) {
        Long partitionId = partitionIds.get(values);
        return partitionId == null ? null : partitions.get(partitionId);
    }

    @Override
    public Stream<String> warehousePaths() {
        return external != null
                ? Stream.empty()
                : partitions.values().stream()
                        .flatMap(partition -> partition.files().stream())
                        .map(DataFile::path);
    }

    public TableColumn column(int columnId) {
        return columns.stream()
                .filter(column -> column.id() == columnId)
                .findFirst()
                .orElseThrow();
    }

    public List<TableColumn> partitionColumns() {
        return partitionColumnIds.stream().map(this::column).toList();
    }

    /** @throws AviaryException if the table's folder could not be listed, so that its files are not known */
    public void checkListing() {
        if (external != null && external.problem() != null) {
            throw new AviaryException(
                    ErrorCode.BAD_FILE, "Table \"%s\" cannot be read: %s".formatted(name.name(), external.problem()));
        }
    }
}
