package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlMoniker;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.jspecify.annotations.Nullable;

/** The columns that a SELECT's FROM clause offers. */
final class FromColumns {
    /** @param database null unless the table is one of the catalog's */
    record Column(@Nullable String database, String table, String name, DataType type) {
        /** Whether what stands before a column's name, or before a star, fits this column. */
        boolean under(List<String> qualifier) {
            return switch (qualifier.size()) {
                case 0 -> true;
                case 1 -> qualifier.getFirst().equalsIgnoreCase(table);
                case 2 ->
                    qualifier.getFirst().equalsIgnoreCase(database)
                            && qualifier.getLast().equalsIgnoreCase(table);
                default -> false;
            };
        }
    }

    private final Query query;
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, List<Column>> byName = new HashMap<>();

    FromColumns(Query query, SelectScope scope) {
        this.query = query;
        List<SqlMoniker> aliases = new ArrayList<>();
        scope.findAliases(aliases);
        for (int i = 0; i < scope.getChildren().size(); i++) {
            SqlValidatorNamespace child = scope.getChildren().get(i);
            String table = aliases.get(i).getFullyQualifiedNames().getLast();
            String database = child.getTable() instanceof RelOptTable read
                    ? Source.of(read).database()
                    : null;
            for (Field field : CalciteTypes.fields(child.getRowType())) {
                Column column = new Column(database, table, field.name(), field.type());
                columns.add(column);
                byName.computeIfAbsent(Catalog.fold(field.name()), _ -> new ArrayList<>())
                        .add(column);
            }
        }
    }

    @Nullable
    Column find(SqlIdentifier name) {
        List<String> qualifier = qualifier(name);
        List<Column> found = byName.getOrDefault(Catalog.fold(name.names.getLast()), List.of()).stream()
                .filter(column -> column.under(qualifier))
                .toList();
        if (found.size() > 1) {
            throw query.error(name, ErrorCode.INVALID_STATEMENT, "More than one column is named \"" + name + "\"");
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    List<Column> expand(SqlIdentifier star) {
        if (columns.isEmpty()) {
            throw query.error(star, ErrorCode.INVALID_STATEMENT, "SELECT * needs a FROM clause");
        }
        List<String> qualifier = qualifier(star);
        return columns.stream().filter(column -> column.under(qualifier)).toList();
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    private List<String> qualifier(SqlIdentifier name) {
        List<String> qualifier = name.names.subList(0, name.names.size() - 1);
        if (!qualifier.isEmpty() && columns.stream().noneMatch(column -> column.under(qualifier))) {
            String hint = NearNames.hint(
                    qualifier.getLast(),
                    columns.stream().map(Column::table).distinct().toList());
            String message = "The FROM clause has no table named \"" + String.join(".", qualifier) + "\"" + hint;
            throw query.error(name, ErrorCode.NOT_FOUND, message);
        }
        return qualifier;
    }
}
