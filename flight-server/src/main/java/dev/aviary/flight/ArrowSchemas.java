package dev.aviary.flight;

import com.google.protobuf.ByteString;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.arrow.flight.sql.FlightSqlColumnMetadata;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** SQL types as Arrow types: only plain and signed ones, which every driver reads, and always nullable. */
final class ArrowSchemas {
    private static final String UTC = "UTC";
    private static final int MICROSECOND_DIGITS = 6;

    private ArrowSchemas() {}

    /** A function of the fields alone, so every call that describes a result gives an equal schema. */
    static Schema ofResult(List<Field> fields) {
        return schema(fields, ArrowSchemas::resultType);
    }

    static Schema ofParameters(List<Field> fields) {
        return schema(fields, ArrowSchemas::parameterType);
    }

    static ByteString serialize(Schema schema) {
        return ByteString.copyFrom(schema.serializeAsMessage());
    }

    private static Schema schema(List<Field> fields, Function<DataType, ArrowType> toArrow) {
        return new Schema(fields.stream()
                .map(field -> new org.apache.arrow.vector.types.pojo.Field(
                        field.name(),
                        new FieldType(true, toArrow.apply(field.type()), null, metadata(field.type())),
                        List.of()))
                .toList());
    }

    private static ArrowType resultType(DataType type) {
        return switch (type.kind()) {
            case NULL -> ArrowType.Null.INSTANCE;
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(8, true);
            case SMALLINT -> new ArrowType.Int(16, true);
            case INTEGER -> new ArrowType.Int(32, true);
            case BIGINT -> new ArrowType.Int(64, true);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case VARCHAR -> ArrowType.Utf8.INSTANCE;
            case BLOB -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, 64);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, UTC);
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
            case NESTED -> ArrowType.Struct.INSTANCE;
        };
    }

    /**
     * JDBC stores a value in the declared type without converting or checking it: an integer wraps, and its
     * milliseconds are taken for any unit. So the types are wide and in its units, and the server casts.
     */
    private static ArrowType parameterType(DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER -> resultType(DataType.BIGINT);
            case FLOAT -> resultType(DataType.DOUBLE);
            case DECIMAL -> resultType(DataType.decimal(DataType.MAX_DECIMAL_DIGITS, type.scale()));
            case TIME -> new ArrowType.Time(TimeUnit.MILLISECOND, 32);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MILLISECOND, null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MILLISECOND, UTC);
            // JDBC can bind nothing to these, and text casts to anything.
            case NULL, INTERVAL, NESTED -> resultType(DataType.VARCHAR);
            case BOOLEAN, BIGINT, DOUBLE, VARCHAR, BLOB, DATE -> resultType(type);
        };
    }

    private static Map<String, String> metadata(DataType type) {
        FlightSqlColumnMetadata.Builder metadata = new FlightSqlColumnMetadata.Builder()
                .typeName(type.kind() == DataType.Kind.DECIMAL ? "DECIMAL" : type.toString());
        // A number's precision is its digits; that of a date or time is the length of its text.
        FlightSqlColumnMetadata.Builder sized = switch (type.kind()) {
            case TINYINT -> metadata.precision(3).scale(0);
            case SMALLINT -> metadata.precision(5).scale(0);
            case INTEGER -> metadata.precision(10).scale(0);
            case BIGINT -> metadata.precision(19).scale(0);
            case DECIMAL -> metadata.precision(type.precision()).scale(type.scale());
            case FLOAT -> metadata.precision(7);
            case DOUBLE -> metadata.precision(15);
            case DATE -> metadata.precision(10).scale(0);
            case TIME -> metadata.precision(15).scale(MICROSECOND_DIGITS);
            case TIMESTAMP -> metadata.precision(26).scale(MICROSECOND_DIGITS);
            case TIMESTAMPTZ -> metadata.precision(32).scale(MICROSECOND_DIGITS);
            case NULL, BOOLEAN, VARCHAR, BLOB, INTERVAL, NESTED -> metadata;
        };
        return sized.build().getMetadataMap();
    }
}
