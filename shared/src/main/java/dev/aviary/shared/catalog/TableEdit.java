package dev.aviary.shared.catalog;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/** One change to a table's files, at a cost that grows with the partitions that it touches and not with the rest. */
final class TableEdit {
    private final Draft draft;
    private final Table table;
    /** The files that each touched partition is left with, by its values. */
    private final SortedMap<List<@Nullable String>, List<DataFile>> touched;

    private TableEdit(Draft draft, Table table) {
        this.draft = draft;
        this.table = table;
        this.touched = new TreeMap<>(new PartitionOrder(table.partitionColumns()));
    }

    static Table create(Draft draft, QualifiedName name, Change.CreateTable create) {
        Set<String> names = new HashSet<>();
        for (TableColumn column : create.columns()) {
            if (!names.add(Catalog.fold(column.name()))) {
                throw new AviaryException(
                        ErrorCode.INVALID_STATEMENT, "Table " + name + " has two columns named " + column.name());
            }
        }
        Table empty = new Table(
                draft.newId(),
                name,
                create.columns(),
                create.partitionColumnIds(),
                create.external(),
                TreePMap.empty(),
                0);
        return new TableEdit(draft, empty).add(create.files()).finish(create.external());
    }

    static Table append(Draft draft, Table table, List<NewFile> files) {
        if (table.external() != null) {
            throw new AviaryException(
                    ErrorCode.INVALID_STATEMENT, table.name() + " is an external table, which Aviary never writes to");
        }
        return files.isEmpty() ? table : new TableEdit(draft, table).add(files).finish(null);
    }

    static Table relist(Draft draft, Table table, Change.UpdateListing update) {
        if (table.external() == null || table.commits() != update.tableCommits()) {
            throw conflict(table);
        }
        return new TableEdit(draft, table)
                .remove(update.removed())
                .add(update.added())
                .finish(update.source());
    }

    private TableEdit remove(List<RemovedFile> files) {
        Map<Long, Set<Long>> idsByPartition = files.stream()
                .collect(Collectors.groupingBy(
                        RemovedFile::partitionId, Collectors.mapping(RemovedFile::fileId, Collectors.toSet())));
        idsByPartition.forEach((partitionId, fileIds) -> {
            Partition partition = table.partitions().get(partitionId);
            if (partition == null) {
                throw conflict(table);
            }
            List<DataFile> left = filesOf(partition.values());
            left.removeIf(file -> fileIds.contains(file.id()));
            if (left.size() + fileIds.size() != partition.files().size()) {
                throw conflict(table);
            }
        });
        return this;
    }

    private TableEdit add(List<NewFile> files) {
        for (NewFile added : files) {
            if (added.partitionValues().size() != table.partitionColumnIds().size()) {
                throw new IllegalArgumentException(added + " does not fit the partition columns of " + table.name());
            }
            filesOf(added.partitionValues()).add(draft.admit(added.file()));
        }
        return this;
    }

    private List<DataFile> filesOf(List<@Nullable String> values) {
        return touched.computeIfAbsent(values, _ -> {
            Partition partition = table.partition(values);
            return partition == null ? new ArrayList<>() : new ArrayList<>(partition.files());
        });
    }

    private Table finish(@Nullable ExternalSource source) {
        PSortedMap<Long, Partition> partitions = table.partitions();
        PMap<List<@Nullable String>, Long> partitionIds = table.partitionIds();
        long nextPartitionId = table.nextPartitionId();
        for (Map.Entry<List<@Nullable String>, List<DataFile>> entry : touched.entrySet()) {
            List<@Nullable String> values = Collections.unmodifiableList(new ArrayList<>(entry.getKey()));
            Long id = partitionIds.get(values);
            if (id == null) {
                id = nextPartitionId++;
                partitionIds = partitionIds.plus(values, id);
            }
            if (entry.getValue().isEmpty()) {
                partitions = partitions.minus(id);
                partitionIds = partitionIds.minus(values);
            } else {
                partitions = partitions.plus(id, new Partition(id, values, List.copyOf(entry.getValue())));
            }
        }
        return new Table(
                table.id(),
                table.name(),
                table.columns(),
                table.partitionColumnIds(),
                source,
                partitions,
                table.commits() + (touched.isEmpty() ? 0 : 1),
                partitionIds,
                nextPartitionId);
    }

    static AviaryException conflict(Table table) {
        return new AviaryException(ErrorCode.CONFLICT, "The files of " + table.name() + " changed meanwhile");
    }
}
