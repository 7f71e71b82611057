package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code CREATE EXTERNAL TABLE} says.
 *
 * @param columns empty to infer them from the files
 * @param partitionedBy empty to infer them from the folders
 * @param options by lower-case key
 * @param replace take the place of a table of that name
 */
public record ExternalTableSpec(
        QualifiedName name,
        List<Field> columns,
        List<PartitionKey> partitionedBy,
        String location,
        Map<String, String> options,
        boolean replace) {

    /** @param type null for that of the declared column of this name, or else for the one that the folders suggest */
    public record PartitionKey(String name, @Nullable DataType type) {}
}
