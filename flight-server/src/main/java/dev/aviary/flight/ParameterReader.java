package dev.aviary.flight;

import dev.aviary.coordinator.session.Rows;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/** Reads an upload of parameter rows, in whatever types the client chose to send. */
final class ParameterReader {
    static final int MAX_VALUES = 4_000_000;

    private static final long MAX_BYTES = 256L << 20;

    private ParameterReader() {}

    /**
     * Reads to the upload's clean end, so one that breaks off has no effect.
     *
     * @return null if the upload has no columns, as that of a statement without parameters does
     */
    static @Nullable Rows read(FlightStream upload) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long bytes = 0;
        while (upload.next()) {
            List<FieldVector> vectors = upload.hasRoot() ? upload.getRoot().getFieldVectors() : List.of();
            int count = vectors.isEmpty() ? 0 : upload.getRoot().getRowCount();
            checkSize((rows.size() + (long) count) * vectors.size(), bytes);
            List<ArrowValues> columns = columns(vectors, upload.getDictionaryProvider());
            for (int row = 0; row < count; row++) {
                List<@Nullable Object> values = new ArrayList<>(columns.size());
                for (ArrowValues column : columns) {
                    Object value = column.get(row);
                    bytes += length(value);
                    values.add(value);
                }
                rows.add(values);
                checkSize(0, bytes);
            }
        }
        if (!upload.hasRoot() || upload.getSchema().getFields().isEmpty()) {
            return null;
        }
        List<ArrowValues> columns = columns(upload.getRoot().getFieldVectors(), upload.getDictionaryProvider());
        return new Rows(fields(columns.stream().map(ArrowValues::type).toList()), rows);
    }

    /** Parameters are bound by position, and named by it. */
    static List<Field> fields(List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> new Field("$" + (index + 1), types.get(index)))
                .toList();
    }

    private static List<ArrowValues> columns(List<FieldVector> vectors, DictionaryProvider dictionaries) {
        return vectors.stream()
                .map(vector -> ArrowValues.of(vector, dictionaries))
                .toList();
    }

    private static long length(@Nullable Object value) {
        return switch (value) {
            case String text -> text.length();
            case Blob blob -> blob.hex().length() / 2;
            case null, default -> 0;
        };
    }

    private static void checkSize(long values, long bytes) {
        if (values > MAX_VALUES || bytes > MAX_BYTES) {
            throw new AviaryException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "One batch of parameters may hold %d values and %d MiB of text. Send the rows in several"
                            .formatted(MAX_VALUES, MAX_BYTES >> 20));
        }
    }
}
