package dev.aviary.shared.type;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;

/** Lengths of time in microseconds, and the passage between instants and what a zone's clocks show. */
public final class Micros {
    public static final long MILLISECOND = 1_000;
    public static final long SECOND = 1_000 * MILLISECOND;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;

    private Micros() {}

    public static long of(Instant instant) {
        return instant.getEpochSecond() * SECOND + instant.getNano() / 1_000;
    }

    /** How far the zone's clocks are ahead of UTC at an instant. */
    public static long offsetAt(long instant, ZoneId zone) {
        Instant second = Instant.ofEpochSecond(Math.floorDiv(instant, SECOND));
        return zone.getRules().getOffset(second).getTotalSeconds() * SECOND;
    }

    /**
     * How far ahead of UTC the zone's clocks are when they show a time. A time that they show twice means the later
     * instant, and one that they skip is read as if they had not moved yet.
     */
    public static long offsetOfLocal(long local, ZoneId zone) {
        LocalDateTime clock = LocalDateTime.ofEpochSecond(Math.floorDiv(local, SECOND), 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = zone.getRules().getTransition(clock);
        ZoneOffset offset = change != null && change.isOverlap()
                ? change.getOffsetAfter()
                : zone.getRules().getOffset(clock);
        return offset.getTotalSeconds() * SECOND;
    }
}
