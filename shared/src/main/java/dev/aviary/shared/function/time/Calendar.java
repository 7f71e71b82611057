package dev.aviary.shared.function.time;

import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DatePart;
import dev.aviary.shared.type.Micros;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The fields of a day, and the first day of each period that holds it. Years before 1 count through 0. */
public final class Calendar {
    /** Leaves room at each end to move a timestamp to any zone or to the start of its millennium. */
    private static final Range TIMESTAMPS = Range.symmetric(Long.MAX_VALUE - 1_100 * 366 * Micros.DAY);

    private static final Range DATES = Range.symmetric(TIMESTAMPS.max() / Micros.DAY);

    private Calendar() {}

    /** The values of a date or time type that calendar functions accept: about 290,000 years each way. */
    public static Range range(DataType type) {
        return type.kind() == DataType.Kind.DATE ? DATES : TIMESTAMPS;
    }

    /** Null for a part that is not a matter of the day alone. */
    static @Nullable ToLongFunction<LocalDate> field(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> date -> countedFromOne(date.getYear(), 1_000);
            case CENTURY -> date -> countedFromOne(date.getYear(), 100);
            case DECADE -> date -> date.getYear() / 10;
            case YEAR -> LocalDate::getYear;
            case QUARTER -> date -> (date.getMonthValue() + 2) / 3;
            case MONTH -> LocalDate::getMonthValue;
            case WEEK -> Calendar::isoWeek;
            case DAY -> LocalDate::getDayOfMonth;
            case DAY_OF_WEEK -> date -> date.getDayOfWeek().getValue() % 7;
            case ISO_DAY_OF_WEEK -> date -> date.getDayOfWeek().getValue();
            case DAY_OF_YEAR -> LocalDate::getDayOfYear;
            case ISO_YEAR -> Calendar::isoYear;
            case YEAR_WEEK -> date -> isoYear(date) * 100L + (isoYear(date) > 0 ? isoWeek(date) : -isoWeek(date));
            case ERA -> date -> date.getYear() > 0 ? 1 : 0;
            default -> null;
        };
    }

    /** Null for a part that is not a period of several days. */
    static @Nullable UnaryOperator<LocalDate> periodStart(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> date -> firstOfYears(date, 1_000);
            case CENTURY -> date -> firstOfYears(date, 100);
            case DECADE -> date -> firstOfYears(date, 10);
            case YEAR -> date -> firstOfYears(date, 1);
            case QUARTER -> date -> LocalDate.of(date.getYear(), date.getMonth().firstMonthOfQuarter(), 1);
            case MONTH -> date -> date.withDayOfMonth(1);
            case WEEK, YEAR_WEEK -> date -> date.with(DayOfWeek.MONDAY);
            case ISO_YEAR -> date -> date.with(DayOfWeek.MONDAY).minusWeeks(isoWeek(date) - 1L);
            default -> null;
        };
    }

    /** The length of a part that is at most a day, or else 0. */
    static long micros(DatePart part) {
        return switch (part) {
            case DAY, DAY_OF_WEEK, ISO_DAY_OF_WEEK, DAY_OF_YEAR, JULIAN -> Micros.DAY;
            case HOUR -> Micros.HOUR;
            case MINUTE -> Micros.MINUTE;
            case SECOND, EPOCH -> Micros.SECOND;
            case MILLISECOND -> Micros.MILLISECOND;
            case MICROSECOND -> 1;
            default -> 0;
        };
    }

    private static LocalDate firstOfYears(LocalDate date, int years) {
        return LocalDate.of(date.getYear() / years * years, 1, 1);
    }

    private static long countedFromOne(int year, int years) {
        return year > 0 ? (year - 1) / years + 1 : year / years - 1;
    }

    private static int isoWeek(LocalDate date) {
        return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    private static int isoYear(LocalDate date) {
        return date.get(IsoFields.WEEK_BASED_YEAR);
    }
}
