package dev.aviary.flight;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** An Arrow vector, read as single values of the SQL type that holds them all. Nanoseconds are dropped. */
public final class ArrowValues {
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();
    private static final long MICROS_PER_DAY = MILLIS_PER_DAY * 1000;
    private static final DataType UNSIGNED_BIGINT = DataType.decimal(20, 0);

    private final FieldVector vector;
    private final DataType type;
    private final Reader reader;

    private interface Reader {
        @Nullable
        Object read(int row);
    }

    private ArrowValues(FieldVector vector, DataType type, Reader reader) {
        this.vector = vector;
        this.type = type;
        this.reader = reader;
    }

    /** @throws AviaryException if no SQL type fits */
    public static ArrowValues of(FieldVector vector, DictionaryProvider dictionaries) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding == null) {
            return plain(vector);
        }
        ArrowValues entries = plain(dictionaries.lookup(encoding.getId()).getVector());
        BaseIntVector codes = (BaseIntVector) vector;
        return new ArrowValues(vector, entries.type, row -> entries.get(Math.toIntExact(codes.getValueAsLong(row))));
    }

    public DataType type() {
        return type;
    }

    public @Nullable Object get(int row) {
        try {
            return vector.isNull(row) ? null : reader.read(row);
        } catch (ArithmeticException | IndexOutOfBoundsException e) {
            throw new AviaryException(
                    ErrorCode.OVERFLOW, "A parameter in row %d is out of range for %s".formatted(row + 1, type), e);
        }
    }

    private static ArrowValues plain(FieldVector vector) {
        ArrowType arrowType = vector.getField().getType();
        return switch (arrowType) {
            case ArrowType.Null _ -> new ArrowValues(vector, DataType.NULL, _ -> null);
            case ArrowType.Bool _ -> new ArrowValues(vector, DataType.BOOLEAN, vector::getObject);
            case ArrowType.Int _
            when vector instanceof UInt8Vector unsigned ->
                new ArrowValues(vector, UNSIGNED_BIGINT, row -> new BigDecimal(unsigned.getObjectNoOverflow(row)));
            case ArrowType.Int _ -> new ArrowValues(vector, DataType.BIGINT, ((BaseIntVector) vector)::getValueAsLong);
            case ArrowType.FloatingPoint _ ->
                new ArrowValues(vector, DataType.DOUBLE, ((FloatingPointVector) vector)::getValueAsDouble);
            case ArrowType.Decimal decimal -> decimals(vector, decimal);
            case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ ->
                new ArrowValues(vector, DataType.VARCHAR, row -> text((VariableWidthFieldVector) vector, row));
            case ArrowType.Binary _, ArrowType.LargeBinary _, ArrowType.BinaryView _, ArrowType.FixedSizeBinary _ ->
                new ArrowValues(vector, DataType.BLOB, row -> blob((byte[]) vector.getObject(row)));
            case ArrowType.Date _
            when vector instanceof DateMilliVector millis ->
                new ArrowValues(vector, DataType.DATE, row ->
                        (long) Math.toIntExact(Math.floorDiv(millis.get(row), MILLIS_PER_DAY)));
            case ArrowType.Date _ -> new ArrowValues(vector, DataType.DATE, row -> integer(vector, row));
            case ArrowType.Time time ->
                new ArrowValues(
                        vector,
                        DataType.TIME,
                        row -> Math.floorMod(micros(vector, row, time.getUnit()), MICROS_PER_DAY));
            case ArrowType.Timestamp timestamp ->
                new ArrowValues(
                        vector,
                        timestamp.getTimezone() == null
                                        || timestamp.getTimezone().isEmpty()
                                ? DataType.TIMESTAMP
                                : DataType.TIMESTAMPTZ,
                        row -> micros(vector, row, timestamp.getUnit()));
            case ArrowType.Duration duration ->
                new ArrowValues(vector, DataType.INTERVAL, row -> interval(micros(vector, row, duration.getUnit())));
            case ArrowType.Interval _
            when vector instanceof IntervalMonthDayNanoVector intervals ->
                new ArrowValues(vector, DataType.INTERVAL, row -> interval(intervals, row));
            default ->
                throw new AviaryException(
                        ErrorCode.NOT_SUPPORTED, "A parameter cannot have the Arrow type " + arrowType);
        };
    }

    private static ArrowValues decimals(FieldVector vector, ArrowType.Decimal declared) {
        int scale = Math.clamp(declared.getScale(), 0, DataType.MAX_DECIMAL_DIGITS);
        long digits = (long) declared.getPrecision() - declared.getScale() + scale;
        DataType type = DataType.decimal(Math.clamp(digits, Math.max(scale, 1), DataType.MAX_DECIMAL_DIGITS), scale);
        return new ArrowValues(vector, type, row -> {
            BigDecimal value = (BigDecimal) vector.getObject(row);
            if (value.signum() != 0 && (long) value.precision() - value.scale() > type.precision() - scale) {
                throw new ArithmeticException("Too many digits");
            }
            return value.setScale(scale, RoundingMode.UNNECESSARY);
        });
    }

    private static String text(VariableWidthFieldVector vector, int row) {
        return new String(vector.get(row), StandardCharsets.UTF_8);
    }

    private static Blob blob(byte[] bytes) {
        return Blob.of(bytes, 0, bytes.length);
    }

    private static Interval interval(long micros) {
        return new Interval(0, (int) (micros / MICROS_PER_DAY), micros % MICROS_PER_DAY);
    }

    private static Interval interval(IntervalMonthDayNanoVector vector, int row) {
        return new Interval(
                IntervalMonthDayNanoVector.getMonths(vector.getDataBuffer(), row),
                IntervalMonthDayNanoVector.getDays(vector.getDataBuffer(), row),
                IntervalMonthDayNanoVector.getNanoseconds(vector.getDataBuffer(), row) / 1000);
    }

    private static long micros(FieldVector vector, int row, TimeUnit unit) {
        long count = integer(vector, row);
        return switch (unit) {
            case SECOND -> Math.multiplyExact(count, 1_000_000);
            case MILLISECOND -> Math.multiplyExact(count, 1000);
            case MICROSECOND -> count;
            case NANOSECOND -> Math.floorDiv(count, 1000);
        };
    }

    /** The number that stands for a date or time, which has 32 or 64 bits. */
    private static long integer(FieldVector vector, int row) {
        int width = ((BaseFixedWidthVector) vector).getTypeWidth();
        return width == Integer.BYTES
                ? vector.getDataBuffer().getInt((long) row * width)
                : vector.getDataBuffer().getLong((long) row * width);
    }
}
