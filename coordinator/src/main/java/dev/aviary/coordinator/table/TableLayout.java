package dev.aviary.coordinator.table;

import dev.aviary.coordinator.table.ExternalTableSpec.PartitionKey;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ParquetTypes;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An external table's columns: those declared, and the rest inferred from its files and folders. */
record TableLayout(List<TableColumn> columns, List<Integer> partitionColumnIds) {
    /**
     * A partition column that is also declared, or in the files, keeps that place. The others come last.
     *
     * @param fileColumns the columns of each readable file, by its path
     */
    static TableLayout of(ExternalTableSpec spec, String root, Map<String, Inspection.Parquet> fileColumns) {
        List<FolderKeys> folders = fileColumns.keySet().stream()
                .map(path -> FolderKeys.of(root, path))
                .toList();
        List<PartitionKey> keys = spec.partitionedBy().isEmpty() ? commonestKeys(folders) : spec.partitionedBy();
        List<Field> fields = new ArrayList<>(spec.columns().isEmpty() ? union(fileColumns, keys) : spec.columns());
        List<Integer> partitionColumnIds = new ArrayList<>();
        for (PartitionKey key : keys) {
            int place = indexOf(fields, key.name());
            Field declared = place >= 0 && !spec.columns().isEmpty() ? fields.get(place) : null;
            if (partitionColumnIds.contains(place)) {
                throw invalid("The partition column " + key.name() + " is given twice");
            }
            DataType type = partitionType(key, declared, folders);
            if (place < 0) {
                place = fields.size();
                fields.add(new Field(key.name(), type));
            } else {
                fields.set(place, new Field(fields.get(place).name(), type));
            }
            partitionColumnIds.add(place);
        }
        List<TableColumn> columns = IntStream.range(0, fields.size())
                .mapToObj(id -> new TableColumn(
                        id, fields.get(id).name(), fields.get(id).type()))
                .toList();
        return new TableLayout(columns, partitionColumnIds);
    }

    /** The keys that most files lie under, so that it is the odd file out that gets named in the error. */
    private static List<PartitionKey> commonestKeys(List<FolderKeys> folders) {
        Map<List<String>, List<FolderKeys>> byNames = new LinkedHashMap<>();
        for (FolderKeys folder : folders) {
            List<String> names =
                    folder.keys().stream().map(key -> Catalog.fold(key.name())).toList();
            byNames.computeIfAbsent(names, _ -> new ArrayList<>()).add(folder);
        }
        return byNames.values().stream()
                .max(Comparator.<List<FolderKeys>>comparingInt(List::size)
                        .thenComparingInt(alike -> alike.getFirst().keys().size()))
                .stream()
                .flatMap(alike -> alike.getFirst().keys().stream())
                .map(key -> new PartitionKey(key.name(), null))
                .toList();
    }

    private static DataType partitionType(PartitionKey key, @Nullable Field declared, List<FolderKeys> folders) {
        if (declared != null) {
            if (key.type() != null && !key.type().equals(declared.type())) {
                throw invalid("The column %s is declared both as %s and as %s"
                        .formatted(key.name(), declared.type(), key.type()));
            }
            return declared.type();
        }
        if (key.type() != null) {
            return key.type();
        }
        Set<DataType> suggested = new HashSet<>();
        for (FolderKeys folder : folders) {
            FolderKeys.Key found = folder.key(key.name());
            if (found != null) {
                suggested.add(found.suggestedType());
            }
        }
        if (suggested.isEmpty()) {
            throw invalid("The partition column %s needs a type: no folder is named %s=..."
                    .formatted(key.name(), key.name()));
        }
        suggested.remove(DataType.NULL);
        return suggested.size() == 1 ? suggested.iterator().next() : DataType.VARCHAR;
    }

    /** Every column of any file, in order of first appearance, with a type that all its files can be read as. */
    private static List<Field> union(Map<String, Inspection.Parquet> fileColumns, List<PartitionKey> keys) {
        Set<String> partitionNames =
                keys.stream().map(key -> Catalog.fold(key.name())).collect(Collectors.toSet());
        Map<String, Found> union = new LinkedHashMap<>();
        fileColumns.forEach((path, file) -> {
            for (Field column : file.columns()) {
                String name = Catalog.fold(column.name());
                union.merge(
                        name,
                        new Found(column, path, file.blankColumns().contains(column)),
                        partitionNames.contains(name) ? (first, _) -> first : Found::widen);
            }
        });
        // A column that holds only NULLs needs some type. DuckDB gives it this one.
        return union.values().stream()
                .map(Found::field)
                .map(field -> field.type().equals(DataType.NULL) ? new Field(field.name(), DataType.INTEGER) : field)
                .toList();
    }

    /** A column, the file that gave it its type, and whether no file so far has a value in it. */
    private record Found(Field field, String path, boolean blank) {
        Found widen(Found other) {
            DataType type = ParquetTypes.widen(field.type(), other.field.type());
            if (type == null && (blank || other.blank)) {
                type = other.blank ? field.type() : other.field.type();
            }
            if (type == null) {
                throw new AviaryException(
                        ErrorCode.TYPE_MISMATCH,
                        "Column \"%s\" is %s in %s but %s in %s, and no type holds both"
                                .formatted(field.name(), field.type(), path, other.field.type(), other.path));
            }
            return new Found(
                    new Field(field.name(), type), type.equals(field.type()) ? path : other.path, blank && other.blank);
        }
    }

    private static int indexOf(List<Field> fields, String name) {
        return IntStream.range(0, fields.size())
                .filter(index -> fields.get(index).name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    private static AviaryException invalid(String message) {
        return new AviaryException(ErrorCode.INVALID_STATEMENT, message);
    }
}
