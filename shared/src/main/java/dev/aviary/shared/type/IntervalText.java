package dev.aviary.shared.type;

import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Intervals from and to text such as {@code 1 year 2 days 03:04:05}. */
final class IntervalText {
    private static final Pattern TERM = Pattern.compile("\\s*+(?<minus>-)?(?<whole>\\d{1,19})"
            + "(:(?<minute>[0-5]?\\d)(:(?<second>[0-5]?\\d))?)?(\\.(?<fraction>\\d*+))?\\s*+(?<unit>[a-z]*+)");
    private static final String AGO = " ago";
    private static final int DAYS_IN_MONTH = 30;

    private long months;
    private long days;
    private long micros;

    private IntervalText() {}

    static @Nullable Interval parse(String text) {
        String terms = text.toLowerCase(Locale.ROOT);
        int sign = terms.endsWith(AGO) ? -1 : 1;
        int start = terms.startsWith("@") ? 1 : 0;
        int end = terms.length() - (sign < 0 ? AGO.length() : 0);
        IntervalText sum = new IntervalText();
        Matcher term = TERM.matcher(terms);
        int at = start;
        do {
            if (!term.region(at, end).lookingAt() || !sum.add(term, at == start && term.end() == end)) {
                return null;
            }
            at = term.end();
        } while (at < end);
        return new Interval(
                Math.toIntExact(sign * sum.months),
                Math.toIntExact(sign * sum.days),
                Math.multiplyExact(sum.micros, sign));
    }

    static String format(Interval interval) {
        StringJoiner text = new StringJoiner(" ");
        addCount(text, interval.months() / 12, "year");
        addCount(text, interval.months() % 12, "month");
        addCount(text, interval.days(), "day");
        if (interval.micros() != 0 || text.length() == 0) {
            text.add((interval.micros() < 0 ? "-" : "") + TimeText.formatClock(interval.micros()));
        }
        return text.toString();
    }

    private static void addCount(StringJoiner text, int count, String unit) {
        if (count != 0) {
            text.add(count + " " + unit + (Math.abs(count) == 1 ? "" : "s"));
        }
    }

    /** Adds a clock reading or a count of a unit. A number that stands alone counts seconds. */
    private boolean add(Matcher term, boolean alone) {
        int sign = term.group("minus") == null ? 1 : -1;
        long whole = sign * Long.parseLong(term.group("whole"));
        long millionths = sign * TimeText.fractionMicros(term.group("fraction"));
        String unit = term.group("unit");
        if (term.group("minute") != null) {
            long seconds = 60 * Long.parseLong(term.group("minute"))
                    + Long.parseLong(Objects.requireNonNullElse(term.group("second"), "0"));
            addMicros(whole, 0, Micros.HOUR);
            addMicros(sign * seconds, millionths, Micros.SECOND);
            return unit.isEmpty();
        }
        DatePart part = unit.isEmpty() && alone ? DatePart.SECOND : DatePart.find(unit);
        return part != null && add(whole, millionths, part);
    }

    private boolean add(long whole, long millionths, DatePart unit) {
        switch (unit) {
            case MILLENNIUM -> addMonths(whole, millionths, 12_000);
            case CENTURY -> addMonths(whole, millionths, 1_200);
            case DECADE -> addMonths(whole, millionths, 120);
            case YEAR -> addMonths(whole, millionths, 12);
            case QUARTER -> addMonthsAndDays(whole, millionths, 3);
            case MONTH -> addMonthsAndDays(whole, millionths, 1);
            case WEEK -> addDays(whole, millionths, 7);
            case DAY -> addDays(whole, millionths, 1);
            case HOUR -> addMicros(whole, millionths, Micros.HOUR);
            case MINUTE -> addMicros(whole, millionths, Micros.MINUTE);
            case SECOND -> addMicros(whole, millionths, Micros.SECOND);
            case MILLISECOND -> addMicros(whole, millionths, Micros.MILLISECOND);
            case MICROSECOND -> addMicros(whole, 0, 1);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void addMonths(long whole, long millionths, int unit) {
        months = plusRounded(months, whole, millionths, unit);
    }

    private void addMonthsAndDays(long whole, long millionths, int unit) {
        addMonths(whole, 0, unit);
        addMonths(millionths * unit / Micros.SECOND, 0, 1);
        days = plusRounded(days, 0, millionths * unit % Micros.SECOND, DAYS_IN_MONTH);
    }

    private void addDays(long whole, long millionths, int unit) {
        days = plusRounded(days + millionths * unit / Micros.SECOND, whole, 0, unit);
        addMicros(0, millionths * unit % Micros.SECOND, Micros.DAY);
    }

    private void addMicros(long whole, long millionths, long unit) {
        micros = plusRounded(micros, whole, millionths, unit);
    }

    private static long plusRounded(long total, long whole, long millionths, long unit) {
        long fraction = (millionths * unit + Long.signum(millionths) * Micros.SECOND / 2) / Micros.SECOND;
        return Math.addExact(total, Math.addExact(Math.multiplyExact(whole, unit), fraction));
    }
}
