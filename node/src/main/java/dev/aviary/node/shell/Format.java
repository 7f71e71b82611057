package dev.aviary.node.shell;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to write a result. Each streams, so a result may have any size. */
public enum Format {
    /** Aligned, for people. */
    TABLE,
    /** With a heading. NULL is an empty field, and the empty string is {@code ""}. */
    CSV,
    /** An array of objects, one to a line. */
    JSON;

    /** Writes one result. */
    interface RowWriter {
        void write(List<@Nullable String> row) throws IOException;

        void finish() throws IOException;
    }

    RowWriter start(List<Field> fields, Writer out) throws IOException {
        return switch (this) {
            case TABLE -> new TableWriter(fields, out);
            case CSV -> new Csv(fields, out);
            case JSON -> new Json(fields, out);
        };
    }

    private static final class Csv implements RowWriter {
        private final CsvWriter csv;

        Csv(List<Field> fields, Writer out) {
            csv = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .quoteStrategy(QuoteStrategies.EMPTY)
                    .build(out);
            csv.writeRecord(fields.stream().map(Field::name).toList());
        }

        @Override
        public void write(List<@Nullable String> row) {
            csv.writeRecord(row);
        }

        @Override
        public void finish() throws IOException {
            csv.flush();
        }
    }

    private static final class Json implements RowWriter {
        private final List<Field> fields;
        private final JsonGenerator json;
        private boolean empty = true;

        Json(List<Field> fields, Writer out) throws IOException {
            this.fields = fields;
            json = new JsonFactory().setRootValueSeparator(null).createGenerator(out);
            json.writeRaw('[');
        }

        @Override
        public void write(List<@Nullable String> row) throws IOException {
            json.writeRaw(empty ? "\n" : ",\n");
            empty = false;
            json.writeStartObject();
            for (int c = 0; c < fields.size(); c++) {
                json.writeFieldName(fields.get(c).name());
                write(row.get(c), fields.get(c).type());
            }
            json.writeEndObject();
        }

        @Override
        public void finish() throws IOException {
            json.writeRaw(empty ? "]\n" : "\n]\n");
            json.flush();
        }

        /** JSON has no numbers for NaN and the infinities, which alone do not end in a digit. */
        private void write(@Nullable String value, DataType type) throws IOException {
            if (value == null) {
                json.writeNull();
            } else if (type.equals(DataType.BOOLEAN)) {
                json.writeBoolean(Boolean.parseBoolean(value));
            } else if (type.numeric() && Character.isDigit(value.charAt(value.length() - 1))) {
                json.writeNumber(value.replaceFirst("^(-?)\\.", "$10."));
            } else {
                json.writeString(value);
            }
        }
    }
}
