package dev.aviary.coordinator.table;

import dev.aviary.coordinator.table.PartitionChange.Arrival;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.parquet.ParquetTypes;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts a folder's differences by partition, and judges each new file: finished or not, and fit for the table or not. */
final class Survey {
    private final Table table;
    private final ExternalSource source;
    private final Differences differences;
    private final Pace pace;
    private final List<TableColumn> partitionColumns;
    private final Map<String, TableColumn> fileColumns = new HashMap<>();
    private final Map<List<@Nullable String>, PartitionChange> changes = new LinkedHashMap<>();
    private final List<Stray> strays = new ArrayList<>();

    /** A file that cannot be recorded in any partition, and so stands in the way of the whole table. */
    record Stray(String problem, Instant changedAt) {}

    /** @param inspections one for each arrival */
    Survey(Table table, Differences differences, Map<FileEntry, Inspection> inspections, Pace pace) {
        this.table = table;
        this.source = Objects.requireNonNull(table.external());
        this.differences = differences;
        this.pace = pace;
        this.partitionColumns = table.partitionColumns();
        for (TableColumn column : table.columns()) {
            // No query reads these two kinds from a file.
            if (!partitionColumns.contains(column) && !column.type().equals(DataType.NESTED)) {
                fileColumns.put(Catalog.fold(column.name()), column);
            }
        }
        differences
                .departures()
                .values()
                .forEach(
                        gone -> changeOf(gone.partition().values()).departures().add(gone));
        differences
                .arrivals()
                .forEach((file, changedAt) -> place(file, changedAt, Objects.requireNonNull(inspections.get(file))));
    }

    Table table() {
        return table;
    }

    Differences differences() {
        return differences;
    }

    Collection<PartitionChange> changes() {
        return changes.values();
    }

    List<Stray> strays() {
        return strays;
    }

    private void place(FileEntry file, Instant changedAt, Inspection inspection) {
        // Until a marker vouches for a file, it is as good as unfinished.
        boolean counts = !source.waitForSuccess() || differences.vouchedFor(file);
        boolean abandoned = Pace.passed(pace.writerPause(), changedAt, differences.now());
        List<@Nullable String> values;
        try {
            values = FolderKeys.of(source.location(), file.path()).partitionValues(partitionColumns);
        } catch (AviaryException misplaced) {
            if (counts
                    && (abandoned
                            || inspection instanceof Inspection.Parquet
                            || inspection instanceof Inspection.Foreign)) {
                strays.add(new Stray(misplaced.getMessage(), changedAt));
            }
            return;
        }
        DataFile finished = switch (inspection) {
            case Inspection.Parquet parquet -> dataFile(file, parquet.rows(), misfit(file, parquet));
            case Inspection.Foreign(String problem) -> dataFile(file, 0, problem);
            case Inspection.Unfinished(String problem) ->
                abandoned || source.waitForSuccess() ? dataFile(file, 0, problem) : null;
            case Inspection.Inaccessible(String problem) -> {
                // Recorded with the file, the problem would outlast its cause. The table's is judged anew at each look.
                if (counts) {
                    strays.add(new Stray(problem, changedAt));
                }
                yield null;
            }
            case Inspection.Outdated _ -> null;
        };
        NewFile added = counts && finished != null ? new NewFile(values, finished) : null;
        changeOf(values).arrivals().add(new Arrival(file.path(), changedAt, added));
    }

    private @Nullable String misfit(FileEntry file, Inspection.Parquet parquet) {
        for (Field inFile : parquet.columns()) {
            TableColumn declared = fileColumns.get(Catalog.fold(inFile.name()));
            if (declared != null
                    && !ParquetTypes.readableAs(inFile.type(), declared.type())
                    && !parquet.blankColumns().contains(inFile)) {
                return ("Column \"%s\" is %s in the file %s, which does not fit the table's type %s."
                                + " Rewrite the file, or change the type with CREATE OR REPLACE EXTERNAL TABLE")
                        .formatted(declared.name(), inFile.type(), file.path(), declared.type());
            }
        }
        return null;
    }

    private PartitionChange changeOf(List<@Nullable String> values) {
        return changes.computeIfAbsent(values, _ -> new PartitionChange());
    }

    private static DataFile dataFile(FileEntry file, long rows, @Nullable String problem) {
        return new DataFile(0, file.path(), file.bytes(), file.stamp(), rows, problem);
    }
}
