package dev.aviary.shared.plan;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows in which a {@link Plan.Write} reports its files: path, bytes, stamp and rows, then the partition's values. */
public final class WrittenFiles {
    private static final List<DataType> FILE_TYPES =
            List.of(DataType.VARCHAR, DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT);

    private WrittenFiles() {}

    static List<DataType> types(int partitionColumns) {
        return Stream.concat(FILE_TYPES.stream(), Collections.nCopies(partitionColumns, DataType.VARCHAR).stream())
                .toList();
    }

    public static List<@Nullable Object> row(NewFile written) {
        DataFile file = written.file();
        List<@Nullable Object> row = new ArrayList<>(List.of(file.path(), file.bytes(), file.stamp(), file.rows()));
        row.addAll(written.partitionValues());
        return row;
    }

    public static NewFile read(Batch batch, int row) {
        List<@Nullable String> values = new ArrayList<>();
        for (int c = FILE_TYPES.size(); c < batch.columns().length; c++) {
            values.add((String) Cells.get(batch.column(c), row, DataType.VARCHAR));
        }
        return new NewFile(
                values,
                new DataFile(
                        0,
                        ((TextColumn) batch.column(0)).string(row),
                        ((LongColumn) batch.column(1)).get(row),
                        ((TextColumn) batch.column(2)).string(row),
                        ((LongColumn) batch.column(3)).get(row),
                        null));
    }
}
