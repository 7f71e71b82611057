package dev.aviary.flight;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.Interval;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of prepared-statement handles and of tickets. Each holds all that it stands for, so it costs nothing to leak
 * and is good on any node. None is signed: it says only what its holder could have sent as SQL.
 *
 * <pre>
 * handle   'P' sql rows
 * ticket   'C' count  |  'W' rows  |  'R' sql fields rows
 * rows     fields, a row count, then for each cell a "present" flag and the value
 * fields   a count, then for each its name, kind, precision and scale
 * </pre>
 */
final class Handles {
    private static final byte PREPARED = 'P';
    private static final byte COUNT = 'C';
    private static final byte REPORT = 'W';
    private static final byte READ = 'R';

    /** @param parameters those that are bound. Until then, the declared ones without a row */
    record Prepared(String sql, Rows parameters) {}

    private interface Writing {
        void to(CodedOutputStream out) throws IOException;
    }

    private interface Reading<T> {
        T from(CodedInputStream in) throws IOException;
    }

    private Handles() {}

    static ByteString handle(Prepared prepared) {
        return encode(out -> {
            out.writeRawByte(PREPARED);
            out.writeStringNoTag(prepared.sql());
            writeRows(out, prepared.parameters());
        });
    }

    static Prepared prepared(ByteString handle) {
        return decode(handle, "prepared statement handle", in -> {
            require(in.readRawByte() == PREPARED);
            return new Prepared(in.readString(), readRows(in));
        });
    }

    static ByteString ticket(Outcome outcome) {
        return encode(out -> {
            switch (outcome) {
                case Outcome.Count(long rows) -> {
                    out.writeRawByte(COUNT);
                    out.writeSInt64NoTag(rows);
                }
                case Outcome.Report(Rows rows) -> {
                    out.writeRawByte(REPORT);
                    writeRows(out, rows);
                }
                case Outcome.Read read -> {
                    out.writeRawByte(READ);
                    out.writeStringNoTag(read.sql());
                    writeFields(out, read.fields());
                    writeRows(out, read.parameters());
                }
            }
        });
    }

    static Outcome outcome(ByteString ticket) {
        return decode(ticket, "ticket", in -> switch (in.readRawByte()) {
            case COUNT -> new Outcome.Count(in.readSInt64());
            case REPORT -> new Outcome.Report(readRows(in));
            case READ -> new Outcome.Read(in.readString(), readFields(in), readRows(in));
            default -> throw new IOException("Unknown kind of ticket");
        });
    }

    private static ByteString encode(Writing writing) {
        try (ByteString.Output bytes = ByteString.newOutput()) {
            CodedOutputStream out = CodedOutputStream.newInstance(bytes, 256);
            writing.to(out);
            out.flush();
            return bytes.toByteString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T decode(ByteString bytes, String what, Reading<T> reading) {
        try {
            CodedInputStream in = bytes.newCodedInput();
            T value = reading.from(in);
            require(in.isAtEnd());
            return value;
        } catch (IOException | IllegalArgumentException e) {
            throw new AviaryException(ErrorCode.INVALID_ARGUMENT, "This " + what + " did not come from Aviary", e);
        }
    }

    private static void writeFields(CodedOutputStream out, List<Field> fields) throws IOException {
        out.writeUInt32NoTag(fields.size());
        for (Field field : fields) {
            out.writeStringNoTag(field.name());
            out.writeStringNoTag(field.type().kind().name());
            out.writeUInt32NoTag(field.type().precision());
            out.writeUInt32NoTag(field.type().scale());
        }
    }

    private static List<Field> readFields(CodedInputStream in) throws IOException {
        List<Field> fields = new ArrayList<>();
        for (int left = in.readUInt32(); left > 0; left--) {
            String name = in.readString();
            DataType.Kind kind = DataType.Kind.valueOf(in.readString());
            int precision = in.readUInt32();
            int scale = in.readUInt32();
            fields.add(new Field(
                    name, kind == DataType.Kind.DECIMAL ? DataType.decimal(precision, scale) : DataType.of(kind)));
        }
        return fields;
    }

    private static void writeRows(CodedOutputStream out, Rows rows) throws IOException {
        writeFields(out, rows.fields());
        out.writeUInt32NoTag(rows.size());
        for (List<@Nullable Object> row : rows.values()) {
            for (Object value : row) {
                out.writeBoolNoTag(value != null);
                if (value != null) {
                    writeValue(out, value);
                }
            }
        }
    }

    private static Rows readRows(CodedInputStream in) throws IOException {
        List<Field> fields = readFields(in);
        int count = in.readUInt32();
        require((long) count * fields.size() <= ParameterReader.MAX_VALUES && (count == 1 || !fields.isEmpty()));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            List<@Nullable Object> values = new ArrayList<>(fields.size());
            for (Field field : fields) {
                values.add(in.readBool() ? readValue(in, field.type()) : null);
            }
            rows.add(values);
        }
        return new Rows(fields, rows);
    }

    private static void writeValue(CodedOutputStream out, Object value) throws IOException {
        switch (value) {
            case Boolean truth -> out.writeBoolNoTag(truth);
            case Double number -> out.writeDoubleNoTag(number);
            case String text -> out.writeStringNoTag(text);
            case Blob blob -> out.writeByteArrayNoTag(blob.bytes());
            case BigDecimal decimal ->
                out.writeByteArrayNoTag(decimal.unscaledValue().toByteArray());
            case Interval interval -> {
                out.writeSInt64NoTag(interval.highWord());
                out.writeSInt64NoTag(interval.micros());
            }
            default -> out.writeSInt64NoTag((Long) value);
        }
    }

    private static Object readValue(CodedInputStream in, DataType type) throws IOException {
        return switch (type.kind()) {
            case BOOLEAN -> in.readBool();
            case TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> in.readSInt64();
            case FLOAT, DOUBLE -> in.readDouble();
            case VARCHAR -> in.readString();
            case BLOB -> {
                byte[] bytes = in.readByteArray();
                yield Blob.of(bytes, 0, bytes.length);
            }
            case DECIMAL -> {
                BigDecimal decimal = new BigDecimal(new BigInteger(in.readByteArray()), type.scale());
                require(decimal.precision() <= type.precision());
                yield decimal;
            }
            case INTERVAL -> Interval.fromWords(in.readSInt64(), in.readSInt64());
            case NULL, NESTED -> throw new IOException("A value of a type that has none");
        };
    }

    private static void require(boolean wellFormed) throws IOException {
        if (!wellFormed) {
            throw new IOException("Malformed");
        }
    }
}
