package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.LongColumn;

/** One pass over longs that carries their range along. Casts, rounding and the calendar are chains of these. */
public interface LongStep {
    /**
     * Maps {@code in} to {@code out}, which may be the same array, and returns the range of the results. If that is a
     * single value, {@code out} need not be written. Rows outside {@code range} are not needed: they may give any
     * result, but must not throw.
     */
    Range apply(long[] in, Range range, long[] out, int rows);

    /** Once a step has made all rows alike, the next computes one. */
    default LongStep andThen(LongStep next) {
        return (in, range, out, rows) -> next.run(out, run(in, range, out, rows), out, rows);
    }

    /** As {@link #apply}, but computes a single row if the range holds one value. */
    default Range run(long[] in, Range range, long[] out, int rows) {
        if (!range.single()) {
            return apply(in, range, out, rows);
        }
        out[0] = range.min();
        Range result = apply(out, range, out, 1);
        return result.single() ? result : Range.only(out[0]);
    }

    /** Fills a column, and bounds it. */
    default LongColumn fill(long[] in, Range range, LongColumn result) {
        Range results = run(in, range, result.values(), result.size());
        return results.single() ? Range.fill(result, results.min()) : results.bound(result);
    }

    /** A kernel that applies this step to an argument. Values outside the allowed range fail as overflows. */
    default Kernel over(int argument, Range allowed) {
        return frame -> {
            LongColumn result = frame.longResult();
            LongColumn input = frame.longs(argument);
            return fill(input.values(), frame.require(input, allowed), result);
        };
    }
}
