package dev.aviary.shared.function.time;

import static dev.aviary.shared.function.definition.Signature.signature;
import static dev.aviary.shared.type.DataType.BIGINT;
import static dev.aviary.shared.type.DataType.DATE;
import static dev.aviary.shared.type.DataType.DOUBLE;
import static dev.aviary.shared.type.DataType.INTEGER;
import static dev.aviary.shared.type.DataType.INTERVAL;
import static dev.aviary.shared.type.DataType.TIME;
import static dev.aviary.shared.type.DataType.TIMESTAMP;
import static dev.aviary.shared.type.DataType.TIMESTAMPTZ;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.function.definition.FunctionDefinition.KernelFactory;
import dev.aviary.shared.function.definition.Signature;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.Row;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import dev.aviary.shared.type.Micros;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The overloads of the arithmetic operators for dates, times and intervals. A date moves as its midnight does. */
public final class TimeArithmetic {
    private TimeArithmetic() {}

    /** Takes the kernel that adds longs, since a date is a count of days. */
    public static List<Signature> plus(KernelFactory addDays) {

        return List.of(
                signature(DATE, DATE, INTEGER).kernel(addDays),
                signature(DATE, INTEGER, DATE).kernel(addDays),
                signature(TIMESTAMP, TIMESTAMP, INTERVAL).kernel(call -> move(call, 0, 1)),
                signature(TIMESTAMP, INTERVAL, TIMESTAMP).kernel(call -> move(call, 1, 1)),
                signature(TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL).kernel(call -> move(call, 0, 1)),
                signature(TIMESTAMPTZ, INTERVAL, TIMESTAMPTZ).kernel(call -> move(call, 1, 1)),
                signature(INTERVAL, INTERVAL, INTERVAL)
                        .kernel(intervals(row -> Intervals.add(row.interval(0), row.interval(1)))),
                signature(TIME, TIME, INTERVAL).kernel(moveClock(0, 1)),
                signature(TIME, INTERVAL, TIME).kernel(moveClock(1, 1)),
                signature(TIMESTAMP, DATE, TIME).kernel(longs(row -> at(row.integer(0), row.integer(1)))),
                signature(TIMESTAMP, TIME, DATE).kernel(longs(row -> at(row.integer(1), row.integer(0)))));
    }

    public static List<Signature> minus(KernelFactory subtractDays) {

        return List.of(
                signature(DATE, DATE, INTEGER).kernel(subtractDays),
                signature(BIGINT, DATE, DATE).kernel(subtractDays),
                signature(TIMESTAMP, TIMESTAMP, INTERVAL).kernel(call -> move(call, 0, -1)),
                signature(TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL).kernel(call -> move(call, 0, -1)),
                signature(INTERVAL, TIMESTAMP, TIMESTAMP)
                        .kernel(intervals(
                                row -> Intervals.ofMicros(Math.subtractExact(row.integer(0), row.integer(1))))),
                signature(INTERVAL, TIMESTAMPTZ, TIMESTAMPTZ).kernel(TimeArithmetic::differenceInZone),
                signature(INTERVAL, INTERVAL, INTERVAL)
                        .kernel(intervals(
                                row -> Intervals.add(row.interval(0), Intervals.multiply(row.interval(1), -1)))),
                signature(TIME, TIME, INTERVAL).kernel(moveClock(0, -1)));
    }

    public static List<Signature> times() {
        return List.of(
                signature(INTERVAL, INTERVAL, BIGINT)
                        .kernel(intervals(row -> Intervals.multiply(row.interval(0), row.integer(1)))),
                signature(INTERVAL, BIGINT, INTERVAL)
                        .kernel(intervals(row -> Intervals.multiply(row.interval(1), row.integer(0)))),
                signature(INTERVAL, INTERVAL, DOUBLE)
                        .kernel(intervals(row -> Intervals.scale(row.interval(0), row.real(1)))),
                signature(INTERVAL, DOUBLE, INTERVAL)
                        .kernel(intervals(row -> Intervals.scale(row.interval(1), row.real(0)))));
    }

    public static Signature dividedBy() {
        return signature(INTERVAL, INTERVAL, DOUBLE)
                .kernel(_ -> RowKernel.values(
                        Failure.DIVISION_BY_ZERO,
                        row -> row.real(1) == 0 ? null : Intervals.scale(row.interval(0), 1 / row.real(1))));
    }

    public static Signature negated() {
        return signature(INTERVAL, INTERVAL).kernel(intervals(row -> Intervals.multiply(row.interval(0), -1)));
    }

    private static KernelFactory longs(ToLongFunction<Row> function) {
        return _ -> RowKernel.longs(function);
    }

    private static KernelFactory intervals(Function<Row, Interval> function) {
        return _ -> RowKernel.values(Failure.OVERFLOW, function::apply);
    }

    private static KernelFactory moveClock(int time, int sign) {
        return longs(row ->
                Math.floorMod(row.integer(time) + sign * (row.interval(1 - time).micros() % Micros.DAY), Micros.DAY));
    }

    /** Moves the timestamp at an argument position by the other argument. A fixed length of time is one addition. */
    private static Kernel move(Expr.Call call, int timestamp, int sign) {
        boolean zoned = call.type().equals(TIMESTAMPTZ);
        ZoneId zone = zoned ? CastRules.zoneOf(call) : ZoneOffset.UTC;

        if (call.argument(1 - timestamp)
                        instanceof Expr.Literal(Interval(int months, int days, long micros), DataType _)
                && months == 0
                && (days == 0 || zone.getRules().isFixedOffset())
                && Math.abs((double) days * Micros.DAY + (double) micros) < 0x1p62) {
            long length = sign * (days * Micros.DAY + micros);
            Range allowed = new Range(Long.MIN_VALUE - Math.min(0, length), Long.MAX_VALUE - Math.max(0, length));
            return Steps.add(length).over(timestamp, allowed);
        }
        return RowKernel.longs(row -> {
            Interval interval = Intervals.multiply(row.interval(1 - timestamp), sign);
            return zoned ? move(row.integer(timestamp), interval, zone) : move(row.integer(timestamp), interval);
        });
    }

    /** Months go first, then days, then the time. */
    private static long move(long local, Interval interval) {
        long moved = moveCalendar(local, interval.months(), interval.days());
        return Math.addExact(moved, interval.micros());
    }

    /** The time part is a true length. It goes first if any part is negative, and otherwise last. */
    private static long move(long instant, Interval interval, ZoneId zone) {
        long first = (interval.months() | interval.days() | interval.micros()) < 0 ? interval.micros() : 0;
        long moved = Math.addExact(instant, first);
        moved = moveCalendar(moveCalendar(moved, interval.months(), 0, zone), 0, interval.days(), zone);
        return Math.addExact(moved, interval.micros() - first);
    }

    /** Keeps what the zone's clocks show. */
    private static long moveCalendar(long instant, int months, int days, ZoneId zone) {
        if (months == 0 && days == 0) {
            return instant;
        }
        long offset = Micros.offsetAt(instant, zone);
        long local = moveCalendar(Math.addExact(instant, offset), months, days);
        // A move by days stays at its offset where it can, which decides between two readings of a repeated hour.
        boolean keepsOffset = months == 0 && Micros.offsetAt(local - offset, zone) == offset;
        return Math.subtractExact(local, keepsOffset ? offset : Micros.offsetOfLocal(local, zone));
    }

    /** A day that the new month lacks becomes its last. */
    private static long moveCalendar(long local, int months, int days) {
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(local, Micros.DAY)).plusMonths(months);
        return at(date.toEpochDay() + days, Math.floorMod(local, Micros.DAY));
    }

    /** Whole days by the zone's calendar from the earlier instant on, and then the time that is left. */
    private static Kernel differenceInZone(Expr.Call call) {
        ZoneId zone = CastRules.zoneOf(call);
        return RowKernel.values(Failure.OVERFLOW, row -> {
            long start = Math.min(row.integer(0), row.integer(1));
            long end = Math.max(row.integer(0), row.integer(1));
            int days = (int) (Math.subtractExact(end, start) / Micros.DAY) + 1;
            while (move(start, new Interval(0, days, 0), zone) > end) {
                days--;
            }
            Interval length = new Interval(0, days, end - move(start, new Interval(0, days, 0), zone));
            return Intervals.multiply(length, row.integer(0) < row.integer(1) ? -1 : 1);
        });
    }

    private static long at(long day, long time) {
        return Math.addExact(Math.multiplyExact(day, Micros.DAY), time);
    }
}
