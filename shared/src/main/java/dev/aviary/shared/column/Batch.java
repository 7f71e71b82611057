package dev.aviary.shared.column;

import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as columns of exactly that size. A batch from a stream is valid until the next is asked for.
 *
 * <p>Between a plan's steps a batch has at most {@link #MAX_ROWS} rows.
 */
public record Batch(int rows, Column[] columns) {
    /** Small enough that a pipeline's columns stay in the processor's cache, and a multiple of 64. */
    public static final int MAX_ROWS = 2048;

    /** Builds a batch from rows of single values. */
    public static Batch of(List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
        Column[] columns = new Column[types.size()];
        for (int c = 0; c < columns.length; c++) {
            columns[c] = Column.of(types.get(c));
            for (List<? extends @Nullable Object> row : rows) {
                Cells.append(columns[c], row.get(c));
            }
        }
        return new Batch(rows.size(), columns);
    }

    public Column column(int index) {
        return columns[index];
    }

    /** The rows as single values. */
    public List<List<@Nullable Object>> toRows(List<DataType> types) {
        List<List<@Nullable Object>> all = new ArrayList<>(rows);
        for (int row = 0; row < rows; row++) {
            List<@Nullable Object> values = new ArrayList<>(columns.length);
            for (int c = 0; c < columns.length; c++) {
                values.add(Cells.get(columns[c], row, types.get(c)));
            }
            all.add(values);
        }
        return all;
    }

    /** A batch that outlives this one's stream. */
    public Batch copy() {
        Column[] copies = new Column[columns.length];
        Arrays.setAll(copies, c -> columns[c].copy());
        return new Batch(rows, copies);
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
