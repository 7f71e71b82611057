package dev.aviary.shared.type;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The units and fields of time, as intervals, {@code date_part} and {@code date_trunc} name them. */
public enum DatePart {
    MILLENNIUM("millennium millenniums millennia mil mils millenium"),
    CENTURY("century centuries cent c"),
    DECADE("decade decades dec decs"),
    YEAR("year years y yr yrs"),
    QUARTER("quarter quarters"),
    MONTH("month months mon mons"),
    WEEK("week weeks w weekofyear"),
    DAY("day days d dayofmonth"),
    HOUR("hour hours h hr hrs"),
    MINUTE("minute minutes m min mins"),
    SECOND("second seconds s sec secs"),
    MILLISECOND("millisecond milliseconds ms msec msecs msecond mseconds"),
    MICROSECOND("microsecond microseconds us usec usecs usecond useconds"),
    DAY_OF_WEEK("dow dayofweek weekday"),
    ISO_DAY_OF_WEEK("isodow"),
    DAY_OF_YEAR("doy dayofyear"),
    ISO_YEAR("isoyear"),
    YEAR_WEEK("yearweek"),
    ERA("era"),
    EPOCH("epoch"),
    JULIAN("julian jd"),
    TIMEZONE("timezone"),
    TIMEZONE_HOUR("timezone_hour"),
    TIMEZONE_MINUTE("timezone_minute");

    private static final Map<String, DatePart> BY_NAME = new HashMap<>();

    static {
        for (DatePart part : values()) {
            for (String name : part.names.split(" ", -1)) {
                BY_NAME.put(name, part);
            }
        }
    }

    private final String names;

    DatePart(String names) {
        this.names = names;
    }

    public static @Nullable DatePart find(String name) {
        return BY_NAME.get(name.toLowerCase(Locale.ROOT));
    }

    /** The one spelling that resolved expressions use, so that equal calls are equal objects. */
    public String sqlName() {
        return names.split(" ", 2)[0];
    }
}
