package dev.aviary.shared.function.time;

import dev.aviary.shared.type.DatePart;
import dev.aviary.shared.type.Interval;
import dev.aviary.shared.type.Micros;

/** Arithmetic on single intervals. An overflow is an {@link ArithmeticException}. */
public final class Intervals {
    static final int DAYS_IN_MONTH = 30;

    private Intervals() {}

    /** Orders by length, with a month as 30 days and a day as 24 hours. */
    public static int compare(Interval left, Interval right) {
        int byDays = Long.compare(wholeDays(left), wholeDays(right));
        return byDays != 0
                ? byDays
                : Long.compare(Math.floorMod(left.micros(), Micros.DAY), Math.floorMod(right.micros(), Micros.DAY));
    }

    static Interval add(Interval left, Interval right) {
        return new Interval(
                Math.addExact(left.months(), right.months()),
                Math.addExact(left.days(), right.days()),
                Math.addExact(left.micros(), right.micros()));
    }

    static Interval multiply(Interval interval, long factor) {
        return new Interval(
                Math.multiplyExact(Math.toIntExact(factor), interval.months()),
                Math.multiplyExact(Math.toIntExact(factor), interval.days()),
                Math.multiplyExact(factor, interval.micros()));
    }

    /** Scales each part. What is left of a month goes to the days, and what is left of a day to the time. */
    static Interval scale(Interval interval, double factor) {
        double months = interval.months() * factor;
        double days = interval.days() * factor;
        double spilledDays = toMillionths(months % 1 * DAYS_IN_MONTH);
        double spilledSeconds = toMillionths((days % 1 + spilledDays % 1) * 86_400);
        double micros = (double) interval.micros() * factor + spilledSeconds % 86_400 * Micros.SECOND;
        return new Interval(
                Math.toIntExact(whole(months)),
                Math.toIntExact(whole(days) + whole(spilledDays) + whole(spilledSeconds / 86_400)),
                whole(Math.rint(micros)));
    }

    /** A length of time as whole days and the rest. */
    static Interval ofMicros(long micros) {
        return new Interval(0, (int) (micros / Micros.DAY), micros % Micros.DAY);
    }

    static Interval truncate(Interval interval, DatePart part) {
        int months = months(part);
        if (months > 0) {
            return new Interval(interval.months() / months * months, 0, 0);
        }
        long unit = Calendar.micros(part);
        if (unit == 0 || unit == Micros.DAY) {
            return new Interval(interval.months(), unit == 0 ? interval.days() / 7 * 7 : interval.days(), 0);
        }
        return new Interval(interval.months(), interval.days(), interval.micros() / unit * unit);
    }

    /** The length of a part that is whole months, or else 0. */
    static int months(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> 12_000;
            case CENTURY -> 1_200;
            case DECADE -> 120;
            case YEAR, ISO_YEAR -> 12;
            case QUARTER -> 3;
            case MONTH -> 1;
            default -> 0;
        };
    }

    public static long wholeDays(Interval interval) {
        return (long) interval.months() * DAYS_IN_MONTH
                + interval.days()
                + Math.floorDiv(interval.micros(), Micros.DAY);
    }

    private static double toMillionths(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    private static long whole(double value) {
        if (Double.isNaN(value) || Math.abs(value) >= 0x1p63) {
            throw new ArithmeticException();
        }
        return (long) value;
    }
}
