package dev.aviary.shared.function.time;

import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A function of the day, computed once for each day that the batches span, and then looked up. */
final class DayTable implements LongStep {
    /** A batch that spans more days than this for each of its rows is computed row by row. */
    private static final int MAX_DAYS_PER_ROW = 4;

    /** Days added on each side, so that the next batch is likely to be covered too. */
    private static final int MARGIN_DAYS = 16;

    private final ToLongFunction<LocalDate> function;

    /** Its length is a power of two, so that a mask keeps even a row that is not needed within it. */
    private long[] table = {};

    private long firstDay;

    /** The last range of days, with the range of their results. Bounds seldom change from batch to batch. */
    private @Nullable Range days;

    private Range results = Range.ALL;

    DayTable(ToLongFunction<LocalDate> function) {
        this.function = function;
    }

    @Override
    public Range apply(long[] in, Range range, long[] out, int rows) {
        boolean covered = range.min() >= firstDay && range.max() < firstDay + table.length;
        if (!covered && (range.single() || !range.spansLessThan((long) MAX_DAYS_PER_ROW * rows))) {
            return computeEach(in, range, out, rows);
        }
        if (!covered) {
            firstDay = range.min() - MARGIN_DAYS;
            table = new long[2 * Integer.highestOneBit((int) (range.max() + MARGIN_DAYS - firstDay))];
            Arrays.setAll(table, i -> compute(firstDay + i));
        }
        if (!range.equals(days)) {
            days = range;
            results = resultsFor(range);
        }
        if (!results.single()) {
            long[] byDay = table;
            for (int row = 0; row < rows; row++) {
                out[row] = byDay[(int) (in[row] - firstDay) & (byDay.length - 1)];
            }
        }
        return results;
    }

    private Range resultsFor(Range range) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = (int) (range.min() - firstDay); i <= range.max() - firstDay; i++) {
            min = Math.min(min, table[i]);
            max = Math.max(max, table[i]);
        }
        return new Range(min, max);
    }

    private Range computeEach(long[] in, Range range, long[] out, int rows) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            out[row] = compute(range.clamp(in[row]));
            min = Math.min(min, out[row]);
            max = Math.max(max, out[row]);
        }
        return new Range(min, max);
    }

    private long compute(long day) {
        return function.applyAsLong(LocalDate.ofEpochDay(day));
    }
}
