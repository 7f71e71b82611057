package dev.aviary.shared.function.time;

import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.type.Micros;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Moves timestamps between instants and what a zone's clocks show. A batch usually lies between two changes of the
 * offset, and then takes one addition. Each change within it takes one more pass.
 */
public final class ZoneShift implements LongStep {
    /** A batch that spans more changes than this asks the zone's rules for each row. */
    private static final int MAX_CHANGES = 64;

    private final ZoneId zone;
    private final boolean toLocal;
    private long[] shifts = {};

    private ZoneShift(ZoneId zone, boolean toLocal) {
        this.zone = zone;
        this.toLocal = toLocal;
    }

    public static LongStep toLocal(ZoneId zone) {
        return new ZoneShift(zone, true);
    }

    /** Reads skipped and repeated times as {@link Micros#offsetOfLocal} does. */
    public static LongStep toInstant(ZoneId zone) {
        return new ZoneShift(zone, false);
    }

    @Override
    public Range apply(long[] in, Range range, long[] out, int rows) {
        long first = shiftAt(range.min());
        List<ZoneOffsetTransition> changes = changesWithin(range);
        if (changes.isEmpty()) {
            return Steps.add(first).apply(in, range, out, rows);
        }
        if (changes.size() > MAX_CHANGES) {
            for (int row = 0; row < rows; row++) {
                out[row] = in[row] + shiftAt(range.clamp(in[row]));
            }
            return new Range(range.min() - Micros.DAY, range.max() + Micros.DAY);
        }
        if (shifts.length < rows) {
            shifts = new long[rows];
        }
        long[] sums = shifts;
        Arrays.fill(sums, 0, rows, first);
        long shift = first;
        Range seen = Range.only(first);
        for (ZoneOffsetTransition change : changes) {
            long before = threshold(change) - 1;
            long step = (toLocal ? 1 : -1) * change.getDuration().toSeconds() * Micros.SECOND;
            for (int row = 0; row < rows; row++) {
                sums[row] += step & (before - in[row]) >> 63;
            }
            shift += step;
            seen = seen.union(Range.only(shift));
        }
        for (int row = 0; row < rows; row++) {
            out[row] = in[row] + sums[row];
        }
        return new Range(range.min() + seen.min(), range.max() + seen.max());
    }

    private long shiftAt(long value) {
        return toLocal ? Micros.offsetAt(value, zone) : -Micros.offsetOfLocal(value, zone);
    }

    /** The first value that the offset after a change applies to. */
    private long threshold(ZoneOffsetTransition change) {
        return (change.toEpochSecond() + (toLocal ? 0 : change.getOffsetAfter().getTotalSeconds())) * Micros.SECOND;
    }

    /** Stops at one more than the most that are worth a pass each. */
    private List<ZoneOffsetTransition> changesWithin(Range range) {
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        Instant dayBefore = Instant.ofEpochSecond((range.min() - Micros.DAY) / Micros.SECOND);
        for (ZoneOffsetTransition change = zone.getRules().nextTransition(dayBefore);
                change != null && threshold(change) <= range.max() && changes.size() <= MAX_CHANGES;
                change = zone.getRules().nextTransition(change.getInstant())) {
            if (threshold(change) > range.min()) {
                changes.add(change);
            }
        }
        return changes;
    }
}
