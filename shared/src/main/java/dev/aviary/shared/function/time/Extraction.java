package dev.aviary.shared.function.time;

import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.Row;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DataType.Kind;
import dev.aviary.shared.type.DatePart;
import dev.aviary.shared.type.Interval;
import dev.aviary.shared.type.Micros;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The kernels of {@code date_part(unit, value)}. */
final class Extraction {
    private static final int VALUE = 1;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final double SECONDS_IN_YEAR = 365.25 * 86_400;

    private Extraction() {}

    static DataType resultType(DatePart part) {
        return part == DatePart.EPOCH || part == DatePart.JULIAN ? DataType.DOUBLE : DataType.BIGINT;
    }

    /** Null if the type has no such part. */
    static @Nullable Kernel kernel(DatePart part, DataType type, ZoneId zone) {
        if (type.kind() == Kind.INTERVAL) {
            return ofInterval(part);
        }
        long unit = type.kind() == Kind.DATE ? Micros.DAY : 1;
        boolean dated = type.kind() != Kind.TIME;
        ToLongFunction<Row> offset = row -> Micros.offsetAt(row.integer(VALUE), zone);
        return switch (part) {
            case EPOCH -> RowKernel.doubles(row -> (double) row.integer(VALUE) * (double) unit / Micros.SECOND);
            case JULIAN ->
                dated
                        ? RowKernel.doubles(row ->
                                julianDay(Math.multiplyExact(row.integer(VALUE), unit) + offset.applyAsLong(row)))
                        : null;
            case TIMEZONE -> RowKernel.longs(row -> offset.applyAsLong(row) / Micros.SECOND);
            case TIMEZONE_HOUR -> RowKernel.longs(row -> offset.applyAsLong(row) / Micros.HOUR);
            case TIMEZONE_MINUTE -> RowKernel.longs(row -> offset.applyAsLong(row) / Micros.MINUTE % 60);
            default ->
                dated || Calendar.field(part) == null
                        ? steps(part, type, zone).over(VALUE, Calendar.range(type))
                        : null;
        };
    }

    private static LongStep steps(DatePart part, DataType type, ZoneId zone) {
        ToLongFunction<LocalDate> field = Calendar.field(part);
        if (type.kind() == Kind.DATE) {
            return field == null ? (_, _, _, _) -> Range.only(0) : new DayTable(field);
        }
        LongStep ofLocal = field == null
                ? ofClock(part, type)
                : Steps.floorDivide(Micros.DAY).andThen(new DayTable(field));
        return type.kind() == Kind.TIMESTAMPTZ ? ZoneShift.toLocal(zone).andThen(ofLocal) : ofLocal;
    }

    /** Milliseconds and microseconds include the seconds. A TIME may be 24:00, and its hour is then 24. */
    private static LongStep ofClock(DatePart part, DataType type) {
        LongStep count = Steps.floorDivide(Calendar.micros(part));
        return part == DatePart.HOUR && type.kind() == Kind.TIME
                ? count
                : count.andThen(Steps.floorMod(cycle(part) / Calendar.micros(part)));
    }

    private static long cycle(DatePart part) {
        return switch (part) {
            case HOUR -> Micros.DAY;
            case MINUTE -> Micros.HOUR;
            default -> Micros.MINUTE;
        };
    }

    private static double julianDay(long local) {
        return (double) (Math.floorDiv(local, Micros.DAY) + JULIAN_DAY_OF_1970)
                + (double) Math.floorMod(local, Micros.DAY) / Micros.DAY;
    }

    private static @Nullable Kernel ofInterval(DatePart part) {
        return switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR ->
                ofInterval(interval -> interval.months() / Intervals.months(part));
            case QUARTER -> ofInterval(interval -> interval.months() % 12 / 3 + 1);
            case MONTH -> ofInterval(interval -> interval.months() % 12);
            case DAY -> ofInterval(Interval::days);
            case HOUR -> ofInterval(interval -> interval.micros() / Micros.HOUR);
            case MINUTE, SECOND, MILLISECOND, MICROSECOND ->
                ofInterval(interval -> interval.micros() % cycle(part) / Calendar.micros(part));
            case EPOCH -> RowKernel.doubles(row -> seconds(row.interval(VALUE)));
            default -> null;
        };
    }

    private static Kernel ofInterval(ToLongFunction<Interval> field) {
        return RowKernel.longs(row -> field.applyAsLong(row.interval(VALUE)));
    }

    private static double seconds(Interval interval) {
        int years = interval.months() / 12;
        long days = interval.months() % 12 * (long) Intervals.DAYS_IN_MONTH + interval.days();
        return years * SECONDS_IN_YEAR + (double) days * 86_400 + (double) interval.micros() / Micros.SECOND;
    }
}
