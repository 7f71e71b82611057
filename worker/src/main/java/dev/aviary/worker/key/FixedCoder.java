package dev.aviary.worker.key;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.function.time.Intervals;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import dev.aviary.shared.type.Lane;
import dev.aviary.shared.type.Micros;
import java.util.Arrays;

/** Codes the types of fixed width. Compared as signed numbers, first to last, the words also give SQL's order. */
public final class FixedCoder implements KeyCoder {
    private final boolean interval;
    private final LongColumn[] words;

    private FixedCoder(DataType type) {
        interval = type.equals(DataType.INTERVAL);
        words = new LongColumn[type.lane() == Lane.WIDE ? 2 : 1];
        Arrays.setAll(words, _ -> new LongColumn());
    }

    public static FixedCoder of(DataType type) {
        return new FixedCoder(type);
    }

    /** Below zero a double's bits count down, so those are flipped. Adding 0.0 turns -0.0 into it. */
    public static long orderedBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    public static double fromOrderedBits(long ordered) {
        return Double.longBitsToDouble(ordered ^ (ordered >> 63 >>> 1));
    }

    @Override
    public LongColumn[] encode(Column column) {
        if (column instanceof LongColumn longs) {
            words[0] = longs;
            return words;
        }
        int rows = column.size();
        long[] first = words[0].reset(rows);
        if (column instanceof DoubleColumn doubles) {
            for (int row = 0; row < rows; row++) {
                first[row] = orderedBits(doubles.get(row));
            }
        } else if (interval) {
            encodeIntervals((WideColumn) column, first, words[1].reset(rows));
        } else {
            encodeDecimals((WideColumn) column, first, words[1].reset(rows));
        }
        for (LongColumn word : words) {
            word.addNulls(column);
        }
        return words;
    }

    /** Adds 2^63 first, so that every value that fits a long has 0 above and itself below. */
    private static void encodeDecimals(WideColumn column, long[] high, long[] low) {
        for (int row = 0; row < column.size(); row++) {
            low[row] = column.low(row);
            high[row] = column.high(row) + (low[row] >>> 63);
        }
    }

    /** Intervals compare as if a month had 30 days and a day 24 hours. */
    private static void encodeIntervals(WideColumn column, long[] days, long[] micros) {
        for (int row = 0; row < column.size(); row++) {
            Interval value = Interval.fromWords(column.high(row), column.low(row));
            days[row] = Intervals.wholeDays(value);
            micros[row] = Math.floorMod(value.micros(), Micros.DAY);
        }
    }
}
