package dev.aviary.node.shell;

import dev.aviary.flight.ArrowValues;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.ValueText;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.jspecify.annotations.Nullable;

/** A statement's result as it streams in, row by row, with each value spelled as a cast to text would. */
public final class Result {
    /** Takes what it wants from a result, which is valid only during the call. */
    public interface Reader<T> {
        T read(Result result) throws IOException;
    }

    private final FlightStream stream;
    private final long rowsWritten;
    private final List<Field> fields = new ArrayList<>();
    private final List<ArrowValues> columns = new ArrayList<>();
    private final ZoneId zone;
    private int batchRows;
    private int nextRow;

    Result(FlightStream stream, long rowsWritten, Supplier<ZoneId> sessionZone) {
        this.stream = stream;
        this.rowsWritten = rowsWritten;
        // Asking for the first batch first lets an error arrive as itself, and before any heading is written.
        batchRows = stream.next() ? stream.getRoot().getRowCount() : -1;
        for (FieldVector vector : stream.getRoot().getFieldVectors()) {
            ArrowValues values = ArrowValues.of(vector, stream.getDictionaryProvider());
            columns.add(values);
            fields.add(new Field(vector.getName(), vector instanceof Float4Vector ? DataType.FLOAT : values.type()));
        }
        zone = fields.stream().anyMatch(field -> field.type().equals(DataType.TIMESTAMPTZ))
                ? sessionZone.get()
                : ZoneOffset.UTC;
    }

    /** Empty for a statement that is not a query. */
    public List<Field> fields() {
        return fields;
    }

    long rowsWritten() {
        return rowsWritten;
    }

    /** The next row, or null after the last. */
    public @Nullable List<@Nullable String> next() {
        while (nextRow == batchRows) {
            batchRows = stream.next() ? stream.getRoot().getRowCount() : -1;
            nextRow = 0;
        }
        if (batchRows < 0) {
            return null;
        }
        List<@Nullable String> row = new ArrayList<>(columns.size());
        for (int c = 0; c < columns.size(); c++) {
            Object value = columns.get(c).get(nextRow);
            row.add(value == null ? null : ValueText.format(value, fields.get(c).type(), zone));
        }
        nextRow++;
        return row;
    }
}
