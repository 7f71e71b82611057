package dev.aviary.shared.type;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps from and to text, in the proleptic Gregorian calendar. */
final class TimeText {
    private static final String DATE =
            "(?<year>-?\\d{1,7})(?<separator>[-/\\\\ ])(?<month>\\d\\d?)\\k<separator>(?<day>\\d\\d?)(?<bc> \\(BC\\))?";
    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d?)(:(?<second>\\d\\d?)(\\.(?<fraction>\\d*+))?)?"
                    + "(?<offset>Z|[+-]\\d\\d(:?\\d\\d(:\\d\\d)?)?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern TIMESTAMP = Pattern.compile(DATE + "((T|\\s++)" + CLOCK + "( (?<zone>\\S++))?)?");
    private static final String EPOCH = "epoch";

    private TimeText() {}

    static @Nullable Long parseDate(String text) {
        Matcher parts = matchTimestamp(text);
        return parts == null || clock(parts) < 0 || Math.abs(days(parts)) >= Integer.MAX_VALUE ? null : days(parts);
    }

    static @Nullable Long parseTime(String text) {
        Matcher parts = TIME.matcher(text);
        if (parts.matches()) {
            return clock(parts) < 0 ? null : clock(parts);
        }
        Long timestamp = parseTimestamp(text, null);
        return timestamp == null ? null : Math.floorMod(timestamp, Micros.DAY);
    }

    /** Gives an instant if there is a zone to fall back on, and otherwise the clock's reading, whatever its offset. */
    static @Nullable Long parseTimestamp(String text, @Nullable ZoneId defaultZone) {
        Matcher parts = matchTimestamp(text);
        if (parts == null || clock(parts) < 0) {
            return null;
        }
        long local = Math.addExact(Math.multiplyExact(days(parts), Micros.DAY), clock(parts));
        if (defaultZone == null) {
            return local;
        }
        String named = parts.group("offset") != null ? parts.group("offset") : parts.group("zone");
        ZoneId zone = named == null ? defaultZone : ZoneId.of(named, ZoneId.SHORT_IDS);
        return Math.subtractExact(local, Micros.offsetOfLocal(local, zone));
    }

    static String formatDate(long days) {
        LocalDate date = LocalDate.ofEpochDay(days);
        int year = date.getYear();
        return padded(year > 0 ? year : 1 - year, 4) + "-" + padded(date.getMonthValue(), 2) + "-"
                + padded(date.getDayOfMonth(), 2) + (year > 0 ? "" : " (BC)");
    }

    /** Hours, minutes and seconds of a length of time, without its sign. */
    static String formatClock(long micros) {
        String clock = padded(micros / Micros.HOUR, 2) + ":" + padded(micros / Micros.MINUTE % 60, 2) + ":"
                + padded(micros / Micros.SECOND % 60, 2);
        long fraction = micros % Micros.SECOND;
        if (fraction == 0) {
            return clock;
        }
        int digits = 6;
        for (; fraction % 10 == 0; digits--) {
            fraction /= 10;
        }
        return clock + "." + padded(fraction, digits);
    }

    static String formatTimestamp(long micros) {
        return formatDate(Math.floorDiv(micros, Micros.DAY)) + " " + formatClock(Math.floorMod(micros, Micros.DAY));
    }

    static String formatTimestamp(long instant, ZoneId zone) {
        long offset = Micros.offsetAt(instant, zone);
        long minutes = offset / Micros.MINUTE % 60;
        return formatTimestamp(instant + offset)
                + (offset < 0 ? "-" : "+")
                + padded(offset / Micros.HOUR, 2)
                + (minutes == 0 ? "" : ":" + padded(minutes, 2));
    }

    /** The digits after a second's point as microseconds. Further digits are dropped. */
    static long fractionMicros(@Nullable String digits) {
        return digits == null ? 0 : Long.parseLong((digits + "000000").substring(0, 6));
    }

    private static @Nullable Matcher matchTimestamp(String text) {
        Matcher parts = TIMESTAMP.matcher(text.equalsIgnoreCase(EPOCH) ? "1970-01-01 00:00Z" : text);
        return parts.matches() ? parts : null;
    }

    private static long days(Matcher parts) {
        int year = number(parts, "year");
        return LocalDate.of(parts.group("bc") == null ? year : 1 - year, number(parts, "month"), number(parts, "day"))
                .toEpochDay();
    }

    /** Microseconds since midnight, or -1 if no clock shows this. The day's end, 24:00, is allowed. */
    private static long clock(Matcher parts) {
        int minute = number(parts, "minute");
        int second = number(parts, "second");
        long micros = number(parts, "hour") * Micros.HOUR
                + minute * Micros.MINUTE
                + second * Micros.SECOND
                + fractionMicros(parts.group("fraction"));
        return minute < 60 && second < 60 && micros <= Micros.DAY ? micros : -1;
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static String padded(long value, int width) {
        String digits = Long.toString(Math.abs(value));
        return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }
}
