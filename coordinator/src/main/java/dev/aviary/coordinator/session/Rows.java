package dev.aviary.coordinator.session;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of single values, held as {@link DataType} describes: a statement's parameters, or a small result. */
public record Rows(List<Field> fields, List<List<@Nullable Object>> values) {
    /** The parameters for one run of a statement that has none. */
    public static final Rows NO_PARAMETERS = new Rows(List.of(), List.of(List.of()));

    public static Rows of(List<Field> fields, Batch batch) {
        return new Rows(fields, batch.toRows(types(fields)));
    }

    public static List<DataType> types(List<Field> fields) {
        return fields.stream().map(Field::type).toList();
    }

    public int size() {
        return values.size();
    }

    /** One row, as a table of its own. */
    public Rows only(int row) {
        return new Rows(fields, List.of(values.get(row)));
    }

    public List<Expr.Literal> literals(int row) {
        List<@Nullable Object> cells = values.get(row);
        List<Expr.Literal> literals = new ArrayList<>(fields.size());
        for (int column = 0; column < fields.size(); column++) {
            literals.add(new Expr.Literal(cells.get(column), fields.get(column).type()));
        }
        return literals;
    }

    public BatchStream stream() {
        return BatchStream.of(List.of(Batch.of(types(fields), values)));
    }
}
