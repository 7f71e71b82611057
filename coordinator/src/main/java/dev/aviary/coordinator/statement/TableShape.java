package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Name;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns of one of Aviary's own tables, with their ids.
 *
 * @param partitionColumnIds in the order of PARTITIONED BY
 */
record TableShape(List<TableColumn> columns, List<Integer> partitionColumnIds) {
    static List<Field> fields(List<Statement.ColumnDefinition> columns) {
        return columns.stream()
                .map(column -> new Field(column.name().text(), column.type()))
                .toList();
    }

    /** PARTITIONED BY names some of the columns, or declares new ones, which go last. */
    static TableShape of(List<Field> fields, List<Statement.PartitionColumn> partitionedBy) {
        List<TableColumn> columns = new ArrayList<>();
        fields.forEach(field -> columns.add(new TableColumn(columns.size(), field.name(), field.type())));
        List<Integer> partitionColumnIds = new ArrayList<>();
        for (Statement.PartitionColumn partition : partitionedBy) {
            Name name = partition.name();
            DataType type = partition.type();
            TableColumn column = columns.stream()
                    .filter(candidate -> Catalog.fold(candidate.name()).equals(Catalog.fold(name.text())))
                    .findFirst()
                    .orElse(null);
            if (column == null) {
                if (type == null) {
                    throw Lookup.notFound(
                            "Column", name, fields.stream().map(Field::name).toList());
                }
                column = new TableColumn(columns.size(), name.text(), type);
                columns.add(column);
            } else if (type != null && !type.equals(column.type())) {
                String message = "Column \"%s\" is %s, so it cannot also be %s".formatted(name, column.type(), type);
                throw name.position().error(ErrorCode.TYPE_MISMATCH, message);
            }
            partitionColumnIds.add(column.id());
        }
        return new TableShape(List.copyOf(columns), List.copyOf(partitionColumnIds));
    }
}
