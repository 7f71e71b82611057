package dev.aviary.shared.column;

import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import dev.aviary.shared.type.Lane;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Moves single values, held as {@link DataType} describes, in and out of columns. Not for a query's hot loops. */
public final class Cells {
    private Cells() {}

    public static @Nullable Object get(Column column, int row, DataType type) {
        if (column.isNull(row)) {
            return null;
        }
        return switch (column) {
            case LongColumn longs ->
                switch (type.kind()) {
                    case BOOLEAN -> longs.get(row) != 0;
                    case DECIMAL -> BigDecimal.valueOf(longs.get(row), type.scale());
                    default -> longs.get(row);
                };
            case DoubleColumn doubles -> doubles.get(row);
            case WideColumn wide ->
                type.kind() == DataType.Kind.INTERVAL
                        ? Interval.fromWords(wide.high(row), wide.low(row))
                        : new BigDecimal(wide.get(row), type.scale());
            case TextColumn text ->
                type.kind() == DataType.Kind.BLOB
                        ? Blob.of(text.bytes(), text.start(row), text.end(row))
                        : text.string(row);
        };
    }

    /** Appends to a column that {@link Column#of} made for the value's type. */
    public static void append(Column column, @Nullable Object value) {
        switch (value) {
            case null -> column.appendNull();
            case Double number -> ((DoubleColumn) column).append(number);
            case String text -> ((BytesColumn) column).append(text);
            case Blob blob ->
                ((BytesColumn) column).append(blob.bytes(), 0, blob.hex().length() / 2);
            case Interval interval -> ((WideColumn) column).append(interval.highWord(), interval.micros());
            case BigDecimal decimal when column instanceof WideColumn wide -> wide.append(decimal.unscaledValue());
            default -> ((LongColumn) column).append(toLong(value));
        }
    }

    /** A value as it lies in the long lane. */
    public static long toLong(Object value) {
        return switch (value) {
            case Boolean truth -> truth ? 1 : 0;
            case BigDecimal decimal -> decimal.unscaledValue().longValueExact();
            default -> (Long) value;
        };
    }

    /** A column of one value, with tight bounds. Text is stored once. */
    public static Column repeat(@Nullable Object value, DataType type, int rows) {
        Column one = value == null && type.lane() == Lane.BYTES ? new DictionaryColumn() : Column.of(type);
        append(one, value);
        Column column = one.emptyLike();
        if (one instanceof BytesColumn text) {
            DictionaryColumn coded = new DictionaryColumn();
            coded.reset(rows, new Dictionary(text));
            return coded;
        }
        if (one instanceof LongColumn longs) {
            longs.bound(longs.get(0), longs.get(0));
        }
        column.append(one, new int[rows], rows);
        return column;
    }
}
