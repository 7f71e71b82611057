package dev.aviary.shared.parquet;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.Lane;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** How each SQL type is declared in the files that Aviary writes, with the older annotation too where one fits. */
final class SchemaWriter {
    private static final int MAX_INT32_DECIMAL_DIGITS = 9;
    private static final int WIDE_BYTES = 16;

    private SchemaWriter() {}

    static SchemaElement element(Field field, int fieldId) {
        SchemaElement element = new SchemaElement(field.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        if (fieldId >= 0) {
            element.setField_id(fieldId);
        }
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (field.type().kind()) {
            case NULL -> element.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case BOOLEAN -> element.setType(Type.BOOLEAN);
            case TINYINT ->
                annotate(element, Type.INT32, LogicalType.INTEGER(new IntType((byte) 8, true)), ConvertedType.INT_8);
            case SMALLINT ->
                annotate(element, Type.INT32, LogicalType.INTEGER(new IntType((byte) 16, true)), ConvertedType.INT_16);
            case INTEGER -> element.setType(Type.INT32);
            case BIGINT -> element.setType(Type.INT64);
            case DECIMAL -> decimal(element, field.type());
            case FLOAT -> element.setType(Type.FLOAT);
            case DOUBLE -> element.setType(Type.DOUBLE);
            case VARCHAR ->
                annotate(element, Type.BYTE_ARRAY, LogicalType.STRING(new StringType()), ConvertedType.UTF8);
            case BLOB -> element.setType(Type.BYTE_ARRAY);
            case DATE -> annotate(element, Type.INT32, LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case TIME -> element.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
            case TIMESTAMP ->
                element.setType(Type.INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)));
            case TIMESTAMPTZ ->
                annotate(
                        element,
                        Type.INT64,
                        LogicalType.TIMESTAMP(new TimestampType(true, micros)),
                        ConvertedType.TIMESTAMP_MICROS);
            // Parquet's own interval has neither signs nor microseconds. Other readers see this one as a blob.
            case INTERVAL -> element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES);
            case NESTED ->
                throw new AviaryException(
                        ErrorCode.NOT_SUPPORTED,
                        "Column \"%s\" is a list, struct or map, which Aviary cannot write".formatted(field.name()));
        };
    }

    private static SchemaElement decimal(SchemaElement element, DataType type) {
        Type physical = type.precision() <= MAX_INT32_DECIMAL_DIGITS ? Type.INT32 : Type.INT64;
        if (type.lane() == Lane.WIDE) {
            physical = Type.FIXED_LEN_BYTE_ARRAY;
            element.setType_length(WIDE_BYTES);
        }
        LogicalType logical = LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision()));
        return annotate(element, physical, logical, ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale());
    }

    private static SchemaElement annotate(
            SchemaElement element, Type physical, LogicalType logical, ConvertedType older) {
        return element.setType(physical).setLogicalType(logical).setConverted_type(older);
    }
}
