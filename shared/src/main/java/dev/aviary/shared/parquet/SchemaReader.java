package dev.aviary.shared.parquet;

import static dev.aviary.shared.parquet.encoding.Thrift.required;

import dev.aviary.shared.parquet.ParquetColumn.Layout;
import dev.aviary.shared.parquet.ParquetColumn.Storage;
import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.type.DataType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Gives a SQL type to one top-level element of a file's schema. An annotation that makes no sense is ignored. */
final class SchemaReader {
    private final SchemaElement element;
    private final int index;

    private SchemaReader(SchemaElement element, int index) {
        this.element = element;
        this.index = index;
    }

    /** Reads an element, which the file's metadata may mark as one of Aviary's exact intervals. */
    static ParquetColumn column(SchemaElement element, int index, boolean exactInterval) {
        SchemaReader reader = new SchemaReader(element, index);
        if (element.getNum_children() > 0
                || !element.isSetType()
                || element.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return reader.as(DataType.NESTED, Layout.NESTED, 0);
        }
        return exactInterval && element.getType() == Type.FIXED_LEN_BYTE_ARRAY && element.getType_length() == 16
                ? reader.as(DataType.INTERVAL, Layout.INTERVAL, 16)
                : reader.flat();
    }

    private ParquetColumn flat() {
        LogicalType logical = logicalType();
        if (logical.isSetUNKNOWN()) {
            return as(DataType.NULL, Layout.SIGNED, 4);
        }
        return switch (required(element.getType())) {
            case BOOLEAN -> as(DataType.BOOLEAN, Layout.BOOLEAN, 1);
            case INT32 -> integer(logical, 4);
            case INT64 -> integer(logical, 8);
            case INT96 -> as(DataType.TIMESTAMP, Layout.JULIAN_TIMESTAMP, 12);
            case FLOAT -> as(DataType.FLOAT, Layout.FLOATING, 4);
            case DOUBLE -> as(DataType.DOUBLE, Layout.FLOATING, 8);
            case BYTE_ARRAY -> binary(logical, Storage.VARIABLE);
            case FIXED_LEN_BYTE_ARRAY -> {
                MalformedException.check(element.getType_length() > 0, "a fixed-length column has no length");
                yield binary(logical, element.getType_length());
            }
        };
    }

    private ParquetColumn integer(LogicalType logical, int bytes) {
        if (logical.isSetDECIMAL()) {
            return decimal(logical.getDECIMAL(), Layout.SIGNED, bytes);
        } else if (logical.isSetDATE() && bytes == 4) {
            return as(DataType.DATE, Layout.SIGNED, bytes);
        } else if (logical.isSetTIME()) {
            return as(DataType.TIME, layout(required(logical.getTIME().getUnit())), bytes);
        } else if (logical.isSetTIMESTAMP()) {
            TimestampType timestamp = logical.getTIMESTAMP();
            DataType type = timestamp.isIsAdjustedToUTC() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP;
            return as(type, layout(required(timestamp.getUnit())), bytes);
        }
        boolean signed = !logical.isSetINTEGER() || logical.getINTEGER().isIsSigned();
        int bits = logical.isSetINTEGER() && bytes == 4 ? logical.getINTEGER().getBitWidth() : 8 * bytes;
        DataType type = switch (signed ? bits : 2 * bits) {
            case 8 -> DataType.TINYINT;
            case 16 -> DataType.SMALLINT;
            case 32 -> DataType.INTEGER;
            case 128 -> DataType.decimal(20, 0);
            default -> DataType.BIGINT;
        };
        return as(type, signed ? Layout.SIGNED : Layout.UNSIGNED, bytes);
    }

    private ParquetColumn binary(LogicalType logical, int bytes) {
        if (logical.isSetDECIMAL()) {
            return decimal(logical.getDECIMAL(), Layout.BIG_ENDIAN_DECIMAL, bytes);
        } else if (logical.isSetUUID() && bytes == 16) {
            return as(DataType.VARCHAR, Layout.UUID, bytes);
        } else if (logical.isSetFLOAT16() && bytes == 2) {
            return as(DataType.FLOAT, Layout.FLOATING, bytes);
        } else if (element.getConverted_type() == ConvertedType.INTERVAL && bytes == 12) {
            return as(DataType.INTERVAL, Layout.INTERVAL, bytes);
        }
        boolean text = logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON();
        return as(text ? DataType.VARCHAR : DataType.BLOB, Layout.BYTES, bytes);
    }

    private ParquetColumn decimal(DecimalType decimal, Layout layout, int bytes) {
        int precision = decimal.getPrecision();
        int scale = decimal.getScale();
        boolean tooLong = precision > DataType.MAX_DECIMAL_DIGITS;
        if (precision < 1 || scale < 0 || scale > precision || (tooLong && layout == Layout.SIGNED)) {
            throw new MalformedException("column \"%s\" has the impossible type DECIMAL(%d,%d)"
                    .formatted(element.getName(), precision, scale));
        }
        return as(tooLong ? DataType.DOUBLE : DataType.decimal(precision, scale), layout, bytes, scale);
    }

    private ParquetColumn as(DataType type, Layout layout, int bytes) {
        return as(type, layout, bytes, 0);
    }

    private ParquetColumn as(DataType type, Layout layout, int bytes, int scale) {
        boolean optional = element.getRepetition_type() != FieldRepetitionType.REQUIRED;
        int fieldId = element.isSetField_id() ? element.getField_id() : -1;
        return new ParquetColumn(
                required(element.getName()), fieldId, type, index, new Storage(layout, bytes, scale, optional));
    }

    private static Layout layout(TimeUnit unit) {
        return unit.isSetMILLIS() ? Layout.MILLISECONDS : unit.isSetNANOS() ? Layout.NANOSECONDS : Layout.SIGNED;
    }

    /** The annotation, with the older kind put in the newer one's terms. Old timestamps have no zone, as in DuckDB. */
    private LogicalType logicalType() {
        LogicalType logical = element.getLogicalType();
        if (logical != null && logical.isSet()) {
            return logical;
        }
        return switch (element.getConverted_type()) {
            case UTF8, ENUM, JSON -> LogicalType.STRING(new StringType());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(element.getScale(), element.getPrecision()));
            case DATE -> LogicalType.DATE(new DateType());
            case TIME_MILLIS -> LogicalType.TIME(new TimeType(false, TimeUnit.MILLIS(new MilliSeconds())));
            case TIME_MICROS -> LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds())));
            case TIMESTAMP_MILLIS ->
                LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MILLIS(new MilliSeconds())));
            case TIMESTAMP_MICROS ->
                LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds())));
            case INT_8 -> integerType(8, true);
            case INT_16 -> integerType(16, true);
            case UINT_8 -> integerType(8, false);
            case UINT_16 -> integerType(16, false);
            case UINT_32 -> integerType(32, false);
            case UINT_64 -> integerType(64, false);
            case null, default -> new LogicalType();
        };
    }

    private static LogicalType integerType(int bits, boolean signed) {
        return LogicalType.INTEGER(new IntType((byte) bits, signed));
    }
}
